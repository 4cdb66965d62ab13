package dev.sluice.processor.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Command;
import dev.sluice.core.records.GraphEdit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GraphEditsTest extends LedgerTestBase {
    @Test
    void anEditStaysOnTheCatalogUntilALaterOneMakesItObsolete() {
        GraphEdit create = new GraphEdit.SetEntity("Zorbix", true, Map.of(GraphEdit.DESCRIPTION, "secret"));
        GraphEdit delete = new GraphEdit.DeleteEntity("Zorbix");

        pipeline.send(new Command.EditGraph(Scope.DEFAULT, create, List.of()));
        assertThat(edits()).extracting(CatalogEntry.Edit::edit).containsExactly(create);

        pipeline.send(new Command.EditGraph(
                Scope.DEFAULT, delete, List.of(edits().getFirst().version())));
        assertThat(edits()).extracting(CatalogEntry.Edit::edit).containsExactly(delete);
    }

    private List<CatalogEntry.Edit> edits() {
        return pipeline.catalog.values().stream()
                .filter(CatalogEntry.Edit.class::isInstance)
                .map(CatalogEntry.Edit.class::cast)
                .toList();
    }
}
