package dev.sluice.query.answer;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/// A sentence, a table's row or a line of a passage.
///
/// @param startsParagraph whether a blank line, or the passage's start, comes before it
record Sentence(String text, boolean startsParagraph) {
    private static final Pattern PARAGRAPH_BREAK = Pattern.compile("\\n\\s*\\n");
    /// The end of a line and the start of the next, where the break is only that of a page's or an editor's margin.
    private static final Pattern WRAP = Pattern.compile(
            "(?:(?<=[\\p{L},;]) ?\\n(?=[\\p{Ll}(])|(?<=.{60}[^:]) ?\\n(?=\\p{Ll})|(?<=.{60}[\\p{L},]) ?\\n(?=\\p{L}))(?!.*[|\\t])");

    private static final Pattern ENDS_AS_SENTENCE = Pattern.compile("[.!?。！？؟।;][\"'”’»」)\\]]*(\\[[\\w ]+\\])*$");
    private static final Pattern LEADER_DOTS = Pattern.compile("(\\. ?){5}");
    private static final Pattern INITIAL =
            Pattern.compile("(^|[\\s.(])(\\p{Lu}|e\\.g|i\\.e|al|vs|cf|St|No|Fig)\\. *$|^[\\d.]+ *$");
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}#-].*(?<![,:=]| \\d{1,4})");
    private static final int SHORT_CHARS = 90;

    static List<Sentence> split(String passage) {
        List<Sentence> sentences = new ArrayList<>();
        BreakIterator ends = BreakIterator.getSentenceInstance(new ULocale("en@ss=standard"));
        for (String lines : PARAGRAPH_BREAK.split(passage)) {
            String paragraph = WRAP.matcher(lines).replaceAll(" ");
            ends.setText(paragraph);
            int start = 0;
            for (int end = ends.next(); end != BreakIterator.DONE; end = ends.next()) {
                String text = paragraph.substring(start, end);
                if (end == paragraph.length() || !INITIAL.matcher(text).find()) {
                    if (!text.isBlank()) {
                        sentences.add(new Sentence(text.strip(), start == 0));
                    }
                    start = end;
                }
            }
        }
        return sentences;
    }

    /// Whether it only names what follows, as a heading or a defined term does.
    boolean isLabel() {
        return text.length() < SHORT_CHARS && !isRow() && !isProse();
    }

    /// Whether it is a label that may be quoted over what follows. A line of code or a page's running head is none.
    boolean isName() {
        return isLabel() && NAME.matcher(text).matches() && !text.contains("=");
    }

    boolean isProse() {
        return ENDS_AS_SENTENCE.matcher(text).find();
    }

    boolean isRow() {
        return text.contains(" | ");
    }

    /// Whether it only points elsewhere, as a line of a table of contents or of an index does.
    boolean isPointer() {
        return LEADER_DOTS.matcher(text).find();
    }

    /// Whether what it says is completed by what follows: it ends in a colon, or is a question.
    boolean leadsOn() {
        return ":：?？".indexOf(text.charAt(text.length() - 1)) >= 0;
    }
}
