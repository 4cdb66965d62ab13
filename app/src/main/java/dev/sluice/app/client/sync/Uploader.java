package dev.sluice.app.client.sync;

import dev.sluice.app.client.Client;
import dev.sluice.app.client.Progress;
import dev.sluice.app.client.Report;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.files.FolderScan;
import dev.sluice.core.files.FolderScan.Found;
import java.util.List;
import java.util.Set;

/// Sends files in batches.
final class Uploader {
    private static final int BATCH_FILES = 200;
    private static final long BATCH_BYTES = 16 << 20;

    private final Progress progress;
    private final Report report;
    private final String path;

    Uploader(Progress progress, Report report, boolean reparse) {

        this.progress = progress;
        this.report = report;
        this.path = "/documents/files?reparse=" + reparse;
    }

    /// A refusal that is not about the files, such as a full quota, ends it. What was accepted is still followed.
    void send(List<Plan.Change> changes, Inventory server) {
        try {
            for (List<Plan.Change> batch : FolderScan.batches(
                    changes,
                    change -> change.file().size(),
                    Math.min(BATCH_FILES, server.batchItems()),
                    Math.min(BATCH_BYTES, server.uploadSize() / 2))) {
                send(batch);
            }
        } catch (Client.Refusal refusal) {
            report.refuse("Not every file was sent. " + refusal.line());
        }
    }

    /// A batch that is refused for what is in it is halved, until only the files at fault are left.
    private void send(List<Plan.Change> batch) throws Client.Refusal {
        if (batch.isEmpty()) {
            return;
        }
        try {
            FileForm form = new FileForm(
                    batch.stream().map(Plan.Change::file).toList(),
                    batch.stream().map(Plan.Change::externalId).toList());
            progress.send(
                    path,
                    form,
                    batch.size(),
                    batch.stream().mapToLong(change -> change.file().size()).sum());
        } catch (FileForm.ChangedException e) {
            progress.drop(e.file.name(), e.file.size(), ErrorCode.UNREADABLE.name(), String.valueOf(e.getMessage()));
            send(batch.stream().filter(change -> !change.file().equals(e.file)).toList());
        } catch (Client.Refusal refusal) {
            if (!Set.of(400, 413, 422).contains(refusal.status)) {
                throw refusal;
            } else if (batch.size() == 1) {
                Found file = batch.getFirst().file();
                progress.drop(file.name(), file.size(), refusal.code, String.valueOf(refusal.getMessage()));
            } else {
                send(batch.subList(0, batch.size() / 2));
                send(batch.subList(batch.size() / 2, batch.size()));
            }
        }
    }
}
