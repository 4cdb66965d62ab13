package dev.sluice.worker.documents;

import dev.sluice.worker.documents.blocks.Texts;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/// Tells a title in a file's metadata from what a program left there.
final class StatedTitle {
    private static final int MAX_CHARS = 500;
    private static final Pattern JUNK =
            Pattern.compile("""
            \\W*( (un)?titled?( \\sdocument | \\spage )? | no\\stitle | unknown | none | null | default | unbenannt | sans\\stitre
                | (new\\s | word\\s)?document | (powerpoint\\s)?presentation | slide | (work)?book | sheet
                | powerpoint-präsentation | présentation\\spowerpoint | 无标题 | 無題 )[\\W\\d]*
            | microsoft\\s(word|powerpoint|excel)\\s-\\s.*
            | .*\\.(docx?|xlsx?|pptx?|pdf|rtf|od[tsp]|txt|dvi|tex|e?ps|indd|qxd|fm|cdr|ai|tiff?|jpe?g|png|tmp|html?)
            | [^\\p{L}\\d]*
            """, Pattern.COMMENTS | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);

    private StatedTitle() {}

    static @Nullable String useful(String stated) {
        String title = Texts.oneLine(Texts.clean(StringUtils.left(stated, MAX_CHARS)));
        return JUNK.matcher(title).matches() ? null : title;
    }
}
