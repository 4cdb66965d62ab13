package dev.sluice.store.layout;

import dev.sluice.core.Ids;
import dev.sluice.core.Scope;
import dev.sluice.core.records.CatalogEntry;
import dev.sluice.core.records.Chunk;
import dev.sluice.core.records.Label;
import dev.sluice.store.Filter;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/// The values by which rows are looked up, filtered and ordered.
public final class Tags {
    private static final String EVERYONE = "";

    private Tags() {}

    public static String documentKey(Scope scope, String id) {
        return CatalogEntry.key(scope, "document", id);
    }

    /// Each knowledge base has terms of its own, so that no score tells how common a word is in another.
    public static String termPrefix(Scope scope) {
        // Too long for a tenant to find a name that has another's, and short, since every term begins with it.
        return Base64.getUrlEncoder().encodeToString(HexFormat.of().parseHex(Ids.hash(scope.key()), 0, 18));
    }

    public static String textHash(Scope scope, String text) {
        return Ids.hash(scope.key(), text);
    }

    public static List<String> groups(Label label) {
        return label.groups().isEmpty()
                ? List.of(EVERYONE)
                : label.groups().stream().map(Ids::hash).toList();
    }

    /// A member of these groups sees a row that has any of the result among its [#groups].
    public static List<String> groupsSeen(Set<String> memberOf) {
        return Stream.concat(Stream.of(EVERYONE), memberOf.stream().map(Ids::hash))
                .toList();
    }

    public static String metadata(String key, Object value) {
        return Ids.hash(key, Filter.text(value));
    }

    /// A term has a greatest length, and no filter looks further.
    public static String path(Label label) {
        return label.path().substring(0, Math.min(label.path().length(), Filter.MAX_PREFIX_CHARS));
    }

    /// Orders the chunks that mention one thing.
    public static long place(CatalogEntry.Document document, Chunk chunk) {
        return (long) Math.min(chunk.ordinal(), Short.MAX_VALUE) << 48 | hash48(document.id() + chunk.ordinal());
    }

    public static long hash48(String text) {
        return hash64(text) >>> 16;
    }

    public static long hash64(String text) {
        return StringHelper.murmurhash3_x64_128(new BytesRef(text))[0];
    }
}
