package dev.sluice.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Json;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.View;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Setting;
import dev.sluice.core.settings.Settings;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One request that has passed the guards, and its response.
public final class Exchange {
    static final String JSON = "application/json";

    private final Context context;
    private final @Nullable View view;
    private final Settings settings;

    Exchange(Context context, @Nullable View view, Settings settings) {
        this.context = context;
        this.view = view;
        this.settings = settings;
    }

    /// What the caller may see. An open route has no caller.
    public View view() {
        return requireNonNull(view, "An open route has no caller");
    }

    public Scope scope() {
        return view().scope();
    }

    public String pathParam(String name) {
        return context.pathParam(name);
    }

    public Optional<String> param(String name) {
        return Optional.ofNullable(context.queryParam(name)).filter(value -> !value.isEmpty());
    }

    /// A query parameter that is a whole number from `min` to `max`.
    public int intParam(String name, int fallback, int min, int max) {
        String text = param(name).orElse(Integer.toString(fallback));
        if (!text.matches("[0-9]{1,10}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
            throw new SluiceException(
                    ErrorCode.VALIDATION_ERROR,
                    "`" + name + "` must be a whole number from " + min + " to " + max + ".");
        }
        return Integer.parseInt(text);
    }

    /// A query parameter that is the name of a constant, in any case.
    public <E extends Enum<E>> Optional<E> enumParam(String name, Class<E> type) {
        return param(name).map(text -> choice(name, text, type));
    }

    /// The constant that a caller named, in any case, or a refusal that lists the choices.
    public static <E extends Enum<E>> E choice(String field, String text, Class<E> type) {
        StringJoiner choices = new StringJoiner(", ");
        for (E constant : type.getEnumConstants()) {
            if (constant.name().equalsIgnoreCase(text)) {
                return constant;
            }
            choices.add(constant.name().toLowerCase(Locale.ROOT));
        }
        throw new SluiceException(ErrorCode.VALIDATION_ERROR, "`" + field + "` must be one of " + choices + ".");
    }

    /// A query parameter that is `true` or `false`, and false if absent.
    public boolean flag(String name) {
        return param(name).map(text -> flag(name, text)).orElse(false);
    }

    public static boolean flag(String field, String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "true", "1", "yes", "on" -> true;
            case "false", "0", "no", "off", "" -> false;
            default -> throw new SluiceException(ErrorCode.VALIDATION_ERROR, "`" + field + "` must be true or false.");
        };
    }

    /// The body's `Content-Length`, or 0 if it has none.
    public long declaredLength() {
        return Math.max(0, context.req().getContentLengthLong());
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(context.header(name));
    }

    /// The body as JSON, within `limits.body-size`. Unknown fields are ignored, and absent ones are null.
    public <T> T json(Class<T> type) throws IOException {
        return JsonInput.read(body(Keys.BODY_SIZE).readAllBytes(), type, "The body");
    }

    /// The body of a file upload, within `limits.upload-size`. Reading it throws only [SluiceException].
    public InputStream upload() {
        return body(Keys.UPLOAD_SIZE);
    }

    /// Answers 200 with JSON.
    public void respond(Object body) {
        respond(200, body);
    }

    public void respond(int status, Object body) {
        context.status(status).contentType(JSON).result(Json.MAPPER.writeValueAsBytes(body));
    }

    /// Sends one line of an `application/x-ndjson` response at once. It throws if the client has left.
    public void line(Object value) throws IOException {
        if (!context.res().isCommitted()) {
            context.contentType("application/x-ndjson").header("X-Accel-Buffering", "no");
        }
        OutputStream out = context.res().getOutputStream();
        out.write((Json.MAPPER.writeValueAsString(value) + "\n").getBytes(UTF_8));
        out.flush();
    }

    /// Does long work after the body has been read, and interrupts it if the client leaves.
    public <T> T untilClientLeaves(Supplier<T> work) throws IOException {
        return Departure.interrupting(context, work);
    }

    private InputStream body(Setting<Long> limit) {
        return Body.open(context, limit, settings.get(limit));
    }
}
