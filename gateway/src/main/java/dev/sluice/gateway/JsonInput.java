package dev.sluice.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.SluiceException;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.jetty.util.UrlEncoded;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;

/// Reads JSON that a caller sent. A refusal names the place or the field, and never repeats the text.
public final class JsonInput {
    private JsonInput() {}

    /// @param what names the JSON in a refusal, such as "The body"
    public static <T> T read(byte[] json, Class<T> type, String what) {
        try {
            T value = json.length == 0 ? null : Json.MAPPER.readValue(json, type);
            if (value == null) {
                throw new SluiceException(ErrorCode.INVALID_REQUEST, what + " is empty. Send JSON.");
            }
            return value;
        } catch (JacksonException e) {
            throw refusal(e, what);
        }
    }

    /// Reads a body that is said to be a URL-encoded form. `curl -d` says so of JSON too.
    static <T> T readForm(byte[] body, Class<T> type) {
        String text = new String(body, UTF_8);
        if (text.startsWith("{")) {
            return read(body, type, "The body");
        }
        Map<String, String> fields = new HashMap<>();
        try {
            UrlEncoded.decodeUtf8To(text, 0, text.length(), fields::put, false, false, false);
        } catch (IllegalArgumentException e) {
            throw new SluiceException(ErrorCode.INVALID_REQUEST, "The body is not a valid URL-encoded form.");
        }
        return Json.MAPPER.convertValue(fields, type);
    }

    private static SluiceException refusal(JacksonException failure, String what) {
        if (failure instanceof StreamConstraintsException) {
            return new SluiceException(
                    ErrorCode.INVALID_REQUEST,
                    what + " is nested too deeply, or has a name or number that is too long.");
        }
        StringBuilder field = new StringBuilder();
        for (JacksonException.Reference step : failure.getPath()) {
            if (step.getPropertyName() != null) {
                field.append(field.isEmpty() ? "" : ".").append(step.getPropertyName());
            } else {
                field.append('[').append(step.getIndex()).append(']');
            }
        }
        boolean wrongValue = !(failure instanceof StreamReadException) || failure instanceof InputCoercionException;
        if (wrongValue && !field.isEmpty()) {
            return Refusals.invalid(what + " has a value of the wrong type or range at `" + field + "`.");
        }
        TokenStreamLocation place = failure.getLocation();
        String where = place == null || place.getLineNr() < 1
                ? ""
                : ", at line " + place.getLineNr() + ", column " + place.getColumnNr();
        return new SluiceException(
                ErrorCode.INVALID_REQUEST,
                what + (wrongValue ? " is not one JSON value of the expected kind" : " is not valid JSON in UTF-8")
                        + where + ".");
    }
}
