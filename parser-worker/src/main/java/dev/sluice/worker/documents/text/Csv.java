package dev.sluice.worker.documents.text;

import dev.sluice.core.parsing.Block;
import dev.sluice.worker.documents.blocks.BlockWriter;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;

/// Reads rows that commas, semicolons, tabs or bars divide. Which it is shows in the first rows, not in the name.
public final class Csv {
    private static final String SEPARATORS = "\t;|,";
    private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=(.)\"?\\R", Pattern.CASE_INSENSITIVE);
    private static final int ROWS_SEEN = 50;
    private static final int MAX_NAME_CHARS = 40;

    /// How a separator divides the first rows.
    ///
    /// @param columns the most common number of cells in a row
    /// @param even the rows that have that many
    private record Trial(char separator, int columns, List<List<String>> even, int rows) {
        /// Commas also stand inside numbers and sentences, so they win only by dividing more rows evenly.
        double score() {
            return columns < 2 ? 0 : (double) even.size() / rows;
        }
    }

    private Csv() {}

    /// Whether a text that does not claim to be a table is one: even rows under short column names.
    public static boolean isTable(String head) {
        Trial best = bestTrial(head);
        return best.score() >= 0.9
                && best.even().size() >= 5
                && best.columns() >= (best.separator() == '\t' ? 2 : 3)
                && best.even().getFirst().stream()
                        .allMatch(name -> !name.isEmpty()
                                && name.length() <= MAX_NAME_CHARS
                                && Character.isLetter(name.charAt(0)));
    }

    public static void read(TextFile file, BlockWriter out) throws IOException {
        String head = file.head();
        Matcher hint = EXCEL_HINT.matcher(head);
        boolean hinted = hint.lookingAt();
        Trial best = bestTrial(head);
        if (best.rows() < 2 && head.length() > Block.MAX_CHARS / 4) {
            // A row without an end would have to be held whole.
            PlainText.verbatim(file, out);
            return;
        }
        try (Reader reader = file.open()) {
            IOUtils.skipFully(reader, hinted ? hint.end() : 0);
            out.table();
            for (CSVRecord row :
                    format(hinted ? hint.group(1).charAt(0) : best.separator()).parse(reader)) {
                out.row(Arrays.asList(row.values()), false);
            }
        }
    }

    private static Trial bestTrial(String head) {
        Trial best = trial(head, SEPARATORS.charAt(0));
        for (char separator : SEPARATORS.substring(1).toCharArray()) {
            if (head.indexOf(separator) >= 0) {
                Trial trial = trial(head, separator);
                best = trial.score() > best.score() ? trial : best;
            }
        }
        return best;
    }

    private static Trial trial(String head, char separator) {
        try (CSVParser parser = format(separator).parse(new StringReader(head))) {
            List<List<String>> rows =
                    parser.stream().limit(ROWS_SEEN).map(CSVRecord::toList).toList();
            Map<Integer, List<List<String>>> byWidth = rows.stream()
                    .filter(row -> row.size() > 1)
                    .collect(Collectors.groupingBy(List::size, TreeMap::new, Collectors.toList()));
            List<List<String>> even = byWidth.values().stream()
                    .max(Comparator.comparingInt(List::size))
                    .orElse(List.of());
            // One line in many that happens to hold a comma does not make two columns.
            boolean divides = even.size() * 4 > rows.size();
            return new Trial(separator, divides ? even.getFirst().size() : 1, even, rows.size());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Stray quotes are text: a row is never refused.
    private static CSVFormat format(char separator) {
        return CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(separator != '\t')
                .setLenientEof(true)
                .setTrailingData(true)
                .get();
    }
}
