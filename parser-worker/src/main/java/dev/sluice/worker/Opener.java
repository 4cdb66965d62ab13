package dev.sluice.worker;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.parsing.Block;
import dev.sluice.core.parsing.Budgets;
import dev.sluice.core.parsing.Frames;
import dev.sluice.core.parsing.Order;
import dev.sluice.core.parsing.Report;
import dev.sluice.worker.archives.Unpacker;
import dev.sluice.worker.documents.DocumentReader;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Opens the file in the scratch folder, as an archive or as a document, and writes what it finds beside it.
final class Opener {
    private static final int MAX_CAUSES = 20;

    private final Path input;
    private final Path output;
    private final Path pack;
    private final Budgets budgets;
    private final Unpacker unpacker;
    private final DocumentReader reader;
    private final RunnerLink runner;

    Opener(Path scratch, Order.Prepare setup, RunnerLink runner) {
        Path tesseract = setup.tesseract() == null ? null : Path.of(setup.tesseract());
        Charset names = setup.nameCharset() == null ? null : Charset.forName(setup.nameCharset());
        this.input = scratch.resolve(Order.INPUT);
        this.output = scratch.resolve(Order.OUTPUT);
        this.pack = scratch.resolve(Order.PACK);
        this.budgets = setup.budgets();
        this.unpacker = new Unpacker(budgets, names, tesseract != null);
        this.reader = new DocumentReader(tesseract, setup.ocrLanguages());
        this.runner = runner;
    }

    /// Loads the classes that every file needs, so that the first file's time limit does not pay for them.
    void warmUp() {
        try {
            Files.writeString(input, "<html><h1>Heading</h1><p>Text</p><table><tr><td>Cell</td></tr></table></html>");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        open(new Order.Open("page.html", false, 0, 0));
        open(new Order.Open("text.txt", true, 0, 0));
    }

    Report.End open(Order.Open order) {
        Findings findings = new Findings();
        Report.End end;
        try (findings) {
            end = order.depth() == 0 && !order.text() && Unpacker.isContainer(input, order.name())
                    ? unpack(order, findings)
                    : read(order, findings);
        } catch (IOException | RuntimeException | StackOverflowError | LinkageError | AssertionError e) {
            end = explain(e);
        }
        // A parser may have swallowed or renamed what its listener threw.
        return requireNonNullElse(findings.interruption, end);
    }

    private Report.End unpack(Order.Open order, Findings findings) throws IOException {
        runner.tell(new Report.Unpacking());
        return new Report.Unpacked(unpacker.unpack(input, order.name(), pack, findings::add));
    }

    private Report.End read(Order.Open order, Findings findings) throws IOException {
        DocumentReader.Request request =
                new DocumentReader.Request(order.name(), order.text(), budgets, order.depth(), order.unpackedBytes());
        return new Report.Read(reader.read(input, request, findings));
    }

    private static Report.End explain(Throwable failure) {
        // Java has no exception for a full disk, and parsers wrap the one that it throws.
        if (Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .anyMatch(cause -> cause instanceof IOException
                        && String.valueOf(cause.getMessage())
                                .matches(".*(No space left|not enough space|quota exceeded).*"))) {
            return new Report.DiskFull();
        }
        return new Report.Refused(
                failure instanceof SluiceException known
                        ? known.problem()
                        : new Problem(
                                ErrorCode.PROCESSING_FAILED,
                                "The parser failed on this file with "
                                        + failure.getClass().getSimpleName()
                                        + ". Save it again, or in another format, and upload that."));
    }

    /// Writes one file's blocks or items.
    private final class Findings implements DocumentReader.Listener, Closeable {
        private @Nullable OutputStream out;
        private Report.@Nullable End interruption;

        @Override
        public void block(Block block) {
            add(block);
        }

        @Override
        public void ocrPage() {
            if (interruption == null) {
                runner.tell(new Report.OcrPage());
                interruption = runner.next(Order.Ocr.class).allowed() ? null : new Report.Yielded();
            }
            stopIfInterrupted();
        }

        @Override
        public void close() throws IOException {
            out().close();
        }

        void add(Object found) {
            stopIfInterrupted();
            try {
                Frames.write(out(), found);
            } catch (IOException e) {
                interruption = explain(e);
                throw new UncheckedIOException(e);
            }
        }

        private void stopIfInterrupted() {
            if (interruption != null) {
                throw new CancellationException();
            }
        }

        private OutputStream out() throws IOException {
            if (out == null) {
                out = new BufferedOutputStream(Files.newOutputStream(output), 32 << 10);
            }
            return out;
        }
    }
}
