package dev.sluice.core.records;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The entities and relations that one chunk names. The knowledge graph is the sum of these.
///
/// Its parts are written as JSON arrays, since their field names would outweigh the text.
public record Mentions(List<Entity> entities, List<Relation> relations) {
    public static final Mentions NONE = new Mentions(List.of(), List.of());

    /// @param name as the chunk spells it
    /// @param type in lower case, such as `person`
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Entity(String name, String type, Description description) {}

    /// It has no direction. Each end is the name of one of the chunk's entities.
    ///
    /// @param keywords a few words on the kind of relation, separated by commas
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Relation(String source, String target, String keywords, Description description) {}

    /// Either an extractor's own words, or a stretch of the chunk's text, which is then not stored a second time.
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    public record Description(@Nullable String words, int from, int to) {
        public static Description of(String words) {
            return new Description(words, 0, 0);
        }

        public static Description quoting(int from, int to) {
            return new Description(null, from, to);
        }

        public String in(String chunkText) {
            return words != null ? words : chunkText.substring(from, to);
        }
    }
}
