package dev.sluice.ingest.imports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.records.GraphEdit;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EditPlanTest {
    private static final GraphEdit CREATE = new GraphEdit.SetEntity("Oslo", true, Map.of("description", "A city."));
    private static final GraphEdit OTHER = new GraphEdit.DeleteEntity("Turku");

    @Test
    void anImportThatBrokeOffIsCompletedAndNothingIsMadeTwice() {
        assertThat(EditPlan.of(List.of(OTHER, CREATE, OTHER), List.of(OTHER)))
                .isEqualTo(new EditPlan(List.of(CREATE, OTHER), List.of()));
    }

    @Test
    void anEntityThatWasDeletedSinceTheExportStaysDeleted() {
        assertThat(EditPlan.of(List.of(CREATE, OTHER), List.of(new GraphEdit.DeleteEntity("OSLO"))))
                .isEqualTo(new EditPlan(List.of(OTHER), List.of(CREATE)));
    }

    @Test
    void anEntityThatWasDeletedUnderItsNewNameStaysDeleted() {
        GraphEdit rename = new GraphEdit.Merge(List.of("Oslo"), "Christiania");

        assertThat(EditPlan.of(List.of(CREATE, rename), List.of(rename, new GraphEdit.DeleteEntity("Christiania"))))
                .isEqualTo(new EditPlan(List.of(), List.of(CREATE)));
    }

    @Test
    void theKnowledgeBasesOwnDescriptionStays() {
        GraphEdit own = new GraphEdit.SetEntity("Oslo", false, Map.of("description", "A capital."));

        assertThat(EditPlan.of(List.of(CREATE), List.of(own)).skipped()).containsExactly(CREATE);
    }
}
