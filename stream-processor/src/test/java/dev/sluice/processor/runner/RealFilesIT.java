package dev.sluice.processor.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Ids;
import dev.sluice.core.records.Job;
import dev.sluice.core.records.Outcome;
import dev.sluice.core.settings.Settings;
import dev.sluice.processor.workers.Ocr;
import dev.sluice.processor.workers.TestWorkers;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// The product's own worker, in its sandbox, on real files.
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RealFilesIT {
    private static final Ocr OCR = Ocr.find(System.getenv("PATH"), "eng");

    @TempDir
    static Path scratch;

    private static Rig rig;

    @BeforeAll
    static void start() throws IOException {
        Settings settings = Settings.of(Map.of("limits.archive-entries", "600"));
        rig = new Rig(settings, TestWorkers.product(settings, OCR), scratch);
    }

    @AfterAll
    static void stop() {
        rig.close();
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void textInAnyScriptArrivesWhole() {
        Outcome outcome =
                upload("заметки.html", "<meta charset=utf-8><p>Grüße, мир, 世界 \uD83C\uDF0D</p>".getBytes(UTF_8));

        assertThat(rig.text(outcome)).contains("Grüße, мир, 世界 \uD83C\uDF0D");
    }

    @Test
    void aFileWithoutTextFails() {
        assertThat(Rig.failure(upload("blank.html", "<html><body> </body></html>".getBytes(UTF_8)))
                        .code())
                .isEqualTo(ErrorCode.NO_TEXT);
    }

    @Test
    void anArchiveIsReportedInOrderedBatches() throws IOException {
        Outcome archive = upload("many.zip", zip(600));

        List<Outcome.Entries> batches = rig.batchesOf(archive);
        assertThat(batches).extracting(Outcome.Entries::batch).containsExactly(0, 1, 2);
        assertThat(batches).extracting(batch -> batch.entries().size()).containsExactly(250, 250, 100);
        assertThat(batches).extracting(Outcome.Entries::total).containsOnly(600);
        Outcome.Entry.File last =
                (Outcome.Entry.File) batches.getLast().entries().getLast();
        assertThat(last.path()).isEqualTo("папка/599.txt");
        assertThat(last.id()).isEqualTo(Ids.entry(archive.documentId(), "папка/599.txt", 0));
        assertThat(rig.storage.get(last.blob())).asString(UTF_8).isEqualTo("Entry 599");
    }

    @Test
    void anArchiveOverABudgetContributesNothing() throws IOException {
        Outcome archive = upload("too-many.zip", zip(601));

        assertThat(archive)
                .isInstanceOfSatisfying(
                        Outcome.Rejected.class,
                        rejected -> assertThat(rejected.problem().code()).isEqualTo(ErrorCode.TOO_MANY_ENTRIES));
        assertThat(rig.outcomes)
                .filteredOn(outcome -> outcome.documentId().equals(archive.documentId()))
                .containsExactly(archive);
    }

    @Test
    void tesseractRunsInsideTheSandbox() throws IOException {
        assumeTrue(OCR.program() != null, OCR.detail());
        BufferedImage scan = new BufferedImage(900, 200, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = scan.createGraphics();
        pen.fillRect(0, 0, 900, 200);
        pen.setColor(Color.BLACK);
        pen.setFont(new Font(Font.SANS_SERIF, Font.PLAIN, 48));
        pen.drawString("The harbour opens at nine", 40, 110);
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(scan, "png", png);

        assertThat(rig.text(upload("scan.png", png.toByteArray()))).contains("harbour opens");
    }

    @Test
    void fiveHundredPdfsLeaveAWorkerAsItWasAfterAHundred() throws IOException {
        assumeTrue(Files.exists(Path.of("/proc/self/status")), "Needs Linux, to see a worker's memory");
        readPdfs(0, 100);
        long memory = largest("VmRSS:");
        long threads = largest("Threads:");

        readPdfs(100, 500);

        assertThat(largest("VmRSS:")).isLessThanOrEqualTo(memory * 12 / 10);
        assertThat(largest("Threads:")).isLessThanOrEqualTo(threads * 12 / 10);
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> TestWorkers.filesIn(scratch).isEmpty());
    }

    private static void readPdfs(int from, int to) {
        for (int number = from; number < to; number++) {
            String page = "BT /F 12 Tf 72 700 Td (Invoice number " + number + " is paid.) Tj ET";
            String pdf = """
                    %%PDF-1.4
                    1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
                    2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
                    3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R
                      /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
                    4 0 obj <</Length %d>> stream
                    %s
                    endstream endobj
                    trailer <</Root 1 0 R>>
                    %%%%EOF
                    """.formatted(page.length(), page);
            assertThat(rig.text(upload(number + ".pdf", pdf.getBytes(UTF_8))))
                    .contains("number " + number + " is paid");
        }
    }

    /// The largest value of a line of `/proc/PID/status` among the workers.
    private static long largest(String name) throws IOException {
        long largest = 0;
        for (ProcessHandle worker : TestWorkers.processesIn(scratch)) {
            for (String line : Files.readAllLines(Path.of("/proc/" + worker.pid() + "/status"))) {
                if (line.startsWith(name)) {
                    largest = Math.max(largest, Long.parseLong(line.replaceAll("\\D", "")));
                }
            }
        }
        assertThat(largest).isPositive();
        return largest;
    }

    private static Outcome upload(String name, byte[] bytes) {
        return rig.submit(Job.Priority.SINGLE, name, bytes).join();
    }

    private static byte[] zip(int entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int entry = 0; entry < entries; entry++) {
                zip.putNextEntry(new ZipEntry("папка/" + entry + ".txt"));
                zip.write(("Entry " + entry).getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
