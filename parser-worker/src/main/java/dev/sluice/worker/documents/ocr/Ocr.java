package dev.sluice.worker.documents.ocr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.worker.documents.blocks.BlockWriter;
import dev.sluice.worker.documents.blocks.Lines;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/// Runs Tesseract, as a child of the worker and on one thread.
public final class Ocr {
    /// What to tell a user whose scan met no OCR.
    public static final String HOW_TO_TURN_ON =
            "To turn OCR on, install Tesseract (on Debian, the package tesseract-ocr), restart Sluice and retry the document.";

    /// Tesseract's memory is outside the worker's heap, and grows with the picture.
    private static final long MAX_PIXELS = 120_000_000;

    private static final int MIN_LINE_PIXELS = 16;
    private static final int MIN_LINE_WIDTH = 128;
    private static final int LARGEST_ICON_SIDE = 256;
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]{3}|\\p{IsIdeographic}");

    private final Path tesseract;
    private final String languages;
    private final Runnable beforePage;

    /// @param beforePage is told of each page before it is read
    public Ocr(Path tesseract, String languages, Runnable beforePage) {
        this.tesseract = tesseract;
        this.languages = languages;
        this.beforePage = beforePage;
    }

    /// Draws a page on demand, so that the time for it is granted first.
    public interface Page {
        /// @return a picture of [BufferedImage#TYPE_BYTE_GRAY]
        BufferedImage draw() throws IOException;
    }

    /// Reads a page of a document.
    public void read(Page page, BlockWriter out) throws IOException {
        beforePage.run();
        BufferedImage gray = page.draw();
        Path file = Files.createTempFile("page", ".pgm");
        try {
            try (OutputStream pixels = Files.newOutputStream(file)) {
                pixels.write(("P5 " + gray.getWidth() + " " + gray.getHeight() + " 255\n").getBytes(UTF_8));
                pixels.write(((DataBufferByte) gray.getRaster().getDataBuffer()).getData());
            }
            write(recognize(file, 0), out);
        } finally {
            Files.delete(file);
        }
    }

    /// Reads an image file, unless it is an icon.
    ///
    /// @param image known by its content to be an image: Tesseract takes any other file for a list of files to open
    /// @param numbered whether the pages of a TIFF file are the document's own
    public void read(Path image, BlockWriter out, boolean numbered) throws IOException {
        int pages = pages(image);
        for (int page = 0; page < pages; page++) {
            beforePage.run();
            if (numbered && pages > 1) {
                out.part(page + 1, null);
            }
            write(recognize(image, page), out);
        }
    }

    /// The pages of an image that are worth reading: none for an icon or a rule.
    public static int pages(Path image) throws IOException {
        try (ImageInputStream in = new FileImageInputStream(image.toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                return 1;
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(in, false, true);
                int width = reader.getWidth(0);
                int height = reader.getHeight(0);
                if ((long) width * height > MAX_PIXELS) {
                    throw new SluiceException(
                            ErrorCode.PARSE_MEMORY,
                            "The image has more than " + MAX_PIXELS / 1_000_000
                                    + " million pixels, too many for OCR. Scale it down.");
                }
                boolean icon = Math.min(width, height) < MIN_LINE_PIXELS
                        || Math.max(width, height) <= MIN_LINE_WIDTH
                        || (width == height && width <= LARGEST_ICON_SIDE);
                return icon
                        ? 0
                        : reader.getFormatName().toLowerCase(Locale.ROOT).startsWith("tif")
                                ? reader.getNumImages(true)
                                : 1;
            } finally {
                reader.dispose();
            }
        }
    }

    /// In a photograph, Tesseract finds stray marks and no word.
    private static void write(String text, BlockWriter out) {
        if (WORD.matcher(text).find()) {
            for (String paragraph : text.split("\n\n")) {
                out.text(Lines.join(paragraph.lines().toList(), text));
            }
        }
    }

    private String recognize(Path image, int page) throws IOException {
        // Mode 1 also finds which way up the page is.
        ProcessBuilder command = new ProcessBuilder(
                tesseract.toString(),
                image.toAbsolutePath().toString(),
                "stdout",
                "-l",
                languages,
                "--psm",
                "1",
                "-c",
                "tessedit_page_number=" + page);
        command.environment().put("OMP_THREAD_LIMIT", "1");
        Process process = command.redirectError(Redirect.DISCARD).start();
        try (InputStream text = process.getInputStream()) {
            process.getOutputStream().close();
            String found = new String(text.readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new SluiceException(
                        ErrorCode.NO_TEXT,
                        "OCR failed. Check that the picture opens, and that Tesseract has the data for ocr.languages ("
                                + languages + ").");
            }
            return found;
        } finally {
            process.destroyForcibly();
        }
    }
}
