package dev.sluice.worker.documents.text;

import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Paragraph;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/// Reads JSON and JSON Lines as lines of `path.to.key: value`, a paragraph to each record. Indentation and escapes
/// then make no difference, and a chunk from the middle of a file still says what its values are.
public final class JsonText {
    private static final int MAX_PATH_KEYS = 3;
    private static final int MAX_REPEATED_KEY_CHARS = 60;
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxStringLength(16 << 20).build())
            .build();

    private JsonText() {}

    /// What is not valid JSON, or has comments, is read as it stands.
    public static void read(TextFile file, BlockWriter out) throws IOException {
        if (!isValid(file)) {
            PlainText.verbatim(file, out);
            return;
        }
        Paragraph record = new Paragraph(out);
        try (JsonParser json = parser(file)) {
            JsonToken previous = null;
            for (JsonToken token; (token = json.nextToken()) != null; previous = token) {
                TokenStreamContext place = json.streamReadContext();
                if (token.isScalarValue()) {
                    boolean sameList = place.inArray() && previous != null && previous.isScalarValue();
                    if (sameList && token != JsonToken.VALUE_STRING) {
                        record.append(", ");
                    } else {
                        record.endLine();
                        record.append(sameList ? "" : label(place));
                    }
                    record.append(json.getString());
                } else if (token.isStructEnd() && previous != null && previous.isStructStart()) {
                    record.endLine();
                    record.append(label(place) + previous.asString() + token.asString());
                }
                if (token.isStructEnd() && !place.inObject()) {
                    record.end();
                }
            }
        }
        record.end();
    }

    private static boolean isValid(TextFile file) throws IOException {
        try (JsonParser json = parser(file)) {
            while (json.nextToken() != null) {
                json.finishToken();
            }
            return true;
        } catch (JacksonException _) {
            return false;
        }
    }

    private static JsonParser parser(TextFile file) throws IOException {
        return JSON.createParser(ObjectReadContext.empty(), file.open());
    }

    /// The nearest keys above a value. Any other key is named with the first value below it only.
    private static String label(TokenStreamContext place) {
        Deque<String> keys = new ArrayDeque<>();
        boolean firstBelow = true;
        for (TokenStreamContext at = place; at != null; at = at.getParent()) {
            String key = at.inObject() ? at.currentName() : null;
            if (key != null
                    && (firstBelow || (keys.size() < MAX_PATH_KEYS && key.length() <= MAX_REPEATED_KEY_CHARS))) {
                keys.addFirst(key);
            }
            firstBelow &= at.getCurrentIndex() == 0;
        }
        return keys.isEmpty() ? "" : String.join(".", keys) + ": ";
    }
}
