package dev.sluice.ingest;

import dev.sluice.core.records.Label;
import dev.sluice.gateway.Exchange;
import dev.sluice.gateway.Refusals;
import dev.sluice.gateway.Route;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Uploads of files and archives, as forms.
final class FileRoutes {
    private record Uploaded(
            String status,
            String message,
            @Nullable String filename,
            List<String> filenames,
            @Nullable String docId,
            List<String> docIds,
            String trackId) {}

    private final Intakes intakes;
    private final long fieldBytes;

    FileRoutes(Intakes intakes, long fieldBytes) {
        this.intakes = intakes;
        this.fieldBytes = fieldBytes;
    }

    List<Route> routes() {
        return List.of(
                Route.post(
                        "/documents/file",
                        Route.Access.UPLOAD,
                        exchange -> exchange.respond(202, accept(exchange, true, "uploaded"))),
                Route.post(
                        "/documents/upload",
                        Route.Access.UPLOAD,
                        exchange -> exchange.respond(accept(exchange, true, "success"))),
                Route.post(
                        "/documents/files",
                        Route.Access.BATCH,
                        exchange -> exchange.respond(202, accept(exchange, false, "uploaded"))));
    }

    private Uploaded accept(Exchange exchange, boolean single, String status) {
        InputStream body = exchange.upload();
        try (Intake intake = intakes.open(exchange)) {
            Form form = Form.read(exchange.header("Content-Type").orElse(""), body, intake, fieldBytes);
            if (form.fileNames().isEmpty()) {
                throw Refusals.invalid(
                        "The request has no file. Send it as multipart/form-data, in a part named `file`: `curl -F file=@report.pdf`.");
            }
            if (single && form.fileNames().size() > 1) {
                throw Refusals.invalid("This route takes one file. Send several to /documents/files.");
            }
            form.addAbsent(exchange);
            List<Label> labels = form.labels().of(form.fileNames());
            List<String> ids =
                    intake.accept(labels, new Intake.Options(false, form.flag("replace"), form.flag("reparse")));
            List<String> names = labels.stream().map(Label::path).toList();
            boolean one = ids.size() == 1;
            return new Uploaded(
                    status,
                    (one ? "1 file" : ids.size() + " files") + " accepted for processing",
                    one ? names.getFirst() : null,
                    names,
                    one ? ids.getFirst() : null,
                    ids,
                    intake.trackId());
        }
    }
}
