package dev.sluice.worker.documents.pdf;

import java.awt.geom.Point2D;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/// Notices a string that a page prints again in nearly the same place, which is how some programs make bold type and
/// shadows. PDFBox can do this letter by letter, but that is slower and takes letters out of different texts that
/// overlap.
final class Overprints {
    /// The most that a copy is shifted, as a share of the font's size. The narrowest letters are twice as wide.
    private static final double SHIFT = 0.1;

    private record Place(ByteBuffer string, long row, long column) {}

    private final Map<Place, Point2D> printed = new HashMap<>();

    void clear() {
        printed.clear();
    }

    /// Notes a string, and tells whether it was printed there before.
    boolean isCopy(byte[] string, double x, double y, double fontSize) {
        double shift = SHIFT * fontSize;
        ByteBuffer key = ByteBuffer.wrap(string);
        // Cells are a font size wide, so most strings have one cell to look in.
        for (long row = cell(y - shift, fontSize); row <= cell(y + shift, fontSize); row++) {
            for (long column = cell(x - shift, fontSize); column <= cell(x + shift, fontSize); column++) {
                Point2D before = printed.get(new Place(key, row, column));
                if (before != null && Math.abs(before.getX() - x) < shift && Math.abs(before.getY() - y) < shift) {
                    return true;
                }
            }
        }
        printed.put(new Place(key, cell(y, fontSize), cell(x, fontSize)), new Point2D.Double(x, y));
        return false;
    }

    private static int cell(double position, double fontSize) {
        return (int) Math.floor(position / Math.max(1, fontSize));
    }
}
