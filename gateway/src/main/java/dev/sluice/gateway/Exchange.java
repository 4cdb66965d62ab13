package dev.sluice.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.Json;
import dev.sluice.core.Scope;
import dev.sluice.core.SluiceException;
import dev.sluice.core.Texts;
import dev.sluice.core.View;
import dev.sluice.core.records.AuditEntry;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Setting;
import dev.sluice.core.settings.Settings;
import dev.sluice.gateway.access.Caller;
import dev.sluice.gateway.audit.Audit;
import dev.sluice.gateway.limits.Session;
import dev.sluice.gateway.limits.Visitors;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.jspecify.annotations.Nullable;

/// One request that has passed the guards, and its response.
public final class Exchange {
    static final String JSON = "application/json";

    private static final int MAX_USER_ID = 128;

    private final Context context;
    private final Route route;
    private final Address address;
    private final Settings settings;
    private final Audit audit;
    private final Guards guards;
    private final Map<String, Object> subject = new TreeMap<>();
    private Buffers buffers;
    private byte @Nullable [] wholeBody;
    private @Nullable Caller caller;
    private @Nullable Session session;
    private int calls;
    private boolean streaming;

    Exchange(
            Context context,
            Route route,
            Address address,
            Settings settings,
            Audit audit,
            Buffers buffers,
            Guards guards) {
        this.guards = guards;
        this.buffers = buffers;
        this.context = context;
        this.route = route;
        this.address = address;
        this.settings = settings;
        this.audit = audit;
    }

    public Caller caller() {
        return requireNonNull(caller, "An open route has no caller");
    }

    /// The caller with today's rights, for a response that lasts.
    ///
    /// @throws SluiceException if its credential, tenant or knowledge base is no more
    public Caller callerNow() {
        return guards.identifyAgain(this);
    }

    /// What the caller may see.
    public View view() {
        return caller().view();
    }

    public Scope scope() {
        return caller().scope();
    }

    public Address address() {
        return address;
    }

    public String requestId() {
        return context.res().getHeader(Errors.REQUEST_ID);
    }

    /// Goes on in the knowledge base that the body names, as if `X-KB-ID` had. With a blank name, that header holds.
    public void enter(String kb) {
        caller = guards.enter(this, kb);
    }

    /// Admits one of the calls that this request carries, as a route of that access would be.
    public void admitCall(Route.Access access) {
        guards.admitCall(this, access, calls++ == 0);
    }

    /// Treats a failure that the handler reports in its own response as if it had been thrown, and gives what the
    /// caller may hear of it.
    public ErrorForm.Refusal refuse(Exception failure) {
        SluiceException refusal = guards.refuse(this, failure);
        return new ErrorForm.Refusal(refusal.getMessage(), refusal.code(), requestId());
    }

    /// A visitor's.
    public Optional<Session> session() {
        return Optional.ofNullable(session);
    }

    public void audit(AuditEntry.Kind kind, Map<String, Object> details) {
        String who = session != null
                ? session.name()
                : caller == null ? null : caller.credential().id();
        audit.record(new AuditEntry(
                audit.now(),
                kind,
                requestId(),
                caller == null || route.access() == Route.Access.OPERATOR ? null : caller.scope(),
                who,
                header("X-User-ID").map(id -> Texts.cut(id, MAX_USER_ID)).orElse(null),
                address.ip(),
                route.method() + " " + route.path(),
                details));
    }

    /// Says, for the audit, what an admin's act was about, where the path does not.
    public void about(String name, String value) {
        subject.put(name, value);
    }

    String peer() {
        return context.req().getRemoteAddr();
    }

    Map<String, Object> subject() {
        subject.putAll(context.pathParamMap());
        return subject;
    }

    void admit(Caller admitted, Buffers theirs) {
        this.buffers = theirs;
        this.caller = admitted;
    }

    void admit(Session admitted) {
        this.session = admitted;
        context.header(Visitors.SESSION_HEADER, admitted.id());
    }

    public String pathParam(String name) {
        return context.pathParam(name);
    }

    public Params params() {
        return new Params(context);
    }

    /// The body's `Content-Length`, or 0 if it has none.
    public long declaredLength() {
        return Math.max(0, context.req().getContentLengthLong());
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(context.header(name));
    }

    public boolean hasBody() throws IOException {
        return wholeBody().length > 0;
    }

    /// The body as JSON, within `limits.body-size`. Unknown fields are ignored, and absent ones are null.
    public <T> T json(Class<T> type) throws IOException {
        return JsonInput.read(wholeBody(), type, "The body");
    }

    /// The body as JSON or as a URL-encoded form, within `limits.body-size`.
    public <T> T formOrJson(Class<T> type) throws IOException {
        return header("Content-Type").orElse("").startsWith("application/x-www-form-urlencoded")
                ? JsonInput.readForm(wholeBody(), type)
                : json(type);
    }

    /// The body of a file upload, within `limits.upload-size`. Reading it throws only [SluiceException].
    public InputStream upload() {
        return body(Keys.UPLOAD_SIZE);
    }

    public void setHeader(String name, String value) {
        context.header(name, value);
    }

    /// Answers with no body.
    public void status(int status) {
        context.status(status);
    }

    /// The body of a route with [Route.Access#IMPORT]. Reading it throws only [SluiceException].
    public InputStream unlimitedBody() {
        return Body.open(context, Keys.UPLOAD_SIZE, Long.MAX_VALUE - 1);
    }

    /// Answers 200 with a file, as it is written.
    public OutputStream download(String contentType, String fileName) throws IOException {
        context.contentType(contentType).header("Content-Disposition", "attachment; filename=\"" + fileName + "\"");
        return context.res().getOutputStream();
    }

    /// Closes the connection midway, so that the client cannot take a part of a [#download] for the whole.
    public void breakOff(Throwable cause) {
        ServletContextRequest.getServletContextRequest(context.req())
                .getServletChannel()
                .abort(cause);
    }

    /// Answers 200 with JSON.
    public void respond(Object body) {
        respond(200, body);
    }

    public void respond(int status, Object body) {
        context.status(status).contentType(JSON).result(Json.MAPPER.writeValueAsBytes(body));
    }

    /// Answers with a page or one of its parts, or with 304 if the browser has it. The browser asks each time, so an
    /// upgrade never mixes old parts with new.
    ///
    /// @param policy the Content-Security-Policy
    public void page(String policy, String contentType, byte[] bytes) {
        String tag = '"' + HexFormat.of().formatHex(Ids.sha256().digest(bytes), 0, 12) + '"';
        context.header("Content-Security-Policy", policy)
                .header("Referrer-Policy", "same-origin")
                .header("Cache-Control", "no-cache")
                .header("ETag", tag)
                .contentType(contentType);
        if (header("If-None-Match").orElse("").contains(tag)) {
            context.status(304);
        } else {
            context.result(bytes);
        }
    }

    public void redirect(String path) {
        context.status(307).header("Location", path);
    }

    /// Sends one line of an `application/x-ndjson` response at once.
    public void line(Object value) {
        stream("application/x-ndjson", Json.MAPPER.writeValueAsString(value) + "\n");
    }

    /// Sends one piece of a streamed response at once.
    ///
    /// @throws SluiceException if the client has left
    public void stream(String contentType, String piece) {
        streaming = true;
        if (!context.res().isCommitted()) {
            context.contentType(contentType).header("X-Accel-Buffering", "no").header("Cache-Control", "no-cache");
        }
        try {
            OutputStream out = context.res().getOutputStream();
            out.write(piece.getBytes(UTF_8));
            out.flush();
        } catch (IOException e) {
            throw new SluiceException(ErrorCode.REQUEST_TIMEOUT, "The client has left.");
        }
    }

    /// Whether a piece has been sent. Until then, a failure can still have its own status.
    public boolean isStreaming() {
        return streaming;
    }

    /// Does long work after the body has been read, and interrupts it if the client leaves.
    public <T> T untilClientLeaves(Supplier<T> work) throws IOException {
        return Departure.interrupting(context, work);
    }

    byte[] wholeBody() throws IOException {
        if (wholeBody == null) {
            wholeBody = buffers.read(body(Keys.BODY_SIZE));
        }
        return wholeBody;
    }

    void end() {
        buffers.release(wholeBody == null ? 0 : wholeBody.length);
        wholeBody = null;
    }

    private InputStream body(Setting<Long> limit) {
        return Body.open(context, limit, settings.get(limit));
    }
}
