package dev.sluice.query.answer;

import static java.util.Objects.requireNonNull;

import dev.sluice.core.records.CatalogEntry;
import dev.sluice.query.retrieval.Retrieval;
import dev.sluice.store.Passage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/// The documents of some passages, numbered from 1 in the order in which they first come.
public final class Sources {
    /// @param passages those of this document, in the order given
    public record Source(int number, CatalogEntry.Document document, List<Passage> passages) {
        public List<Integer> pages() {
            return passages.stream()
                    .map(passage -> passage.chunk().page())
                    .filter(Objects::nonNull)
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    static final Sources NONE = new Sources(List.of());

    private final Map<String, Source> byDocument = new LinkedHashMap<>();

    Sources(List<Passage> passages) {
        passages.stream()
                .distinct()
                .collect(Collectors.groupingBy(
                        passage -> passage.document().id(), LinkedHashMap::new, Collectors.toList()))
                .forEach((id, own) -> byDocument.put(
                        id, new Source(byDocument.size() + 1, own.getFirst().document(), own)));
    }

    public static Sources of(Retrieval retrieval) {
        return new Sources(retrieval.hits().stream().map(Retrieval.Hit::passage).toList());
    }

    public List<Source> all() {
        return List.copyOf(byDocument.values());
    }

    public List<Source> cited(String text) {
        return byDocument.values().stream()
                .filter(source -> text.contains("[" + source.number() + "]"))
                .toList();
    }

    /// The sources that a text cites, as lines to follow it, for clients that show nothing but text. Names are set as
    /// code, so that Markdown in them stays text.
    public String citedIn(String text) {
        StringJoiner lines = new StringJoiner("\n", "\n\nSources:\n", "").setEmptyValue("");
        for (Source source : cited(text)) {
            String pages = source.pages().stream().map(String::valueOf).collect(Collectors.joining(", "));

            lines.add("- [" + source.number() + "] `"
                    + source.document().shown().label().path().replace('`', '\'') + "`"
                    + (pages.isEmpty() ? "" : ", p. " + pages));
        }
        return lines.toString();
    }

    public int numberOf(Passage passage) {
        return requireNonNull(byDocument.get(passage.document().id())).number();
    }
}
