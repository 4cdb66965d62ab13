package dev.sluice.worker.archives;

import dev.sluice.core.parsing.Budgets;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/// Holds the parts of a document that is stored as a zip, such as a DOCX, to the limits on an archive's entries.
public final class Parts {
    private Parts() {}

    /// Counts the parts and their real bytes, and keeps none.
    ///
    /// @throws SluiceException if a budget is broken
    public static void check(Path file, Budgets limits) throws IOException {
        Budget budget = new Budget(limits);
        byte[] buffer = new byte[Compression.BUFFER];
        try (Container zip = ZipContainer.open(file, budget)) {
            for (Container.Entry part; (part = zip.next()) != null; ) {
                try {
                    part.content().writeTo(new Meter(budget, part.size(), OutputStream.nullOutputStream(), buffer));
                } catch (IOException _) {
                    // What it held has been counted. Whether the document can do without it is for its parser to say.
                }
            }
        }
    }
}
