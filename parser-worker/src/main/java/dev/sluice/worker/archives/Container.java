package dev.sluice.worker.archives;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.jspecify.annotations.Nullable;

/// One level of an archive or mailbox. It declares each entry to the [Budget] as early as its format allows.
interface Container extends Closeable {
    /// The next entry, or null at the end. The content of the one before can no longer be read.
    ///
    /// @throws IOException if there are more entries, or may be, and they cannot be reached
    @Nullable
    Entry next() throws IOException;

    /// @param size what was declared to the budget
    record Entry(Name name, Kind kind, long size, Content content) {}

    enum Kind {
        FILE,
        FOLDER,
        /// A link, device, pipe or socket.
        SPECIAL;

        static Kind of(boolean folder, int unixMode) {
            int type = unixMode & UnixStat.FILE_TYPE_FLAG;
            if (folder || type == UnixStat.DIR_FLAG) {
                return FOLDER;
            }
            return type == 0 || type == UnixStat.FILE_FLAG ? FILE : SPECIAL;
        }
    }

    sealed interface Name {
        record Known(String text) implements Name {}

        /// In a charset that the archive does not state, one byte to a character.
        record Raw(String bytes) implements Name {}

        static Name raw(byte[] bytes) {
            String text = new String(bytes, ISO_8859_1);
            return text.chars().allMatch(c -> c < 0x80) ? new Known(text) : new Raw(text);
        }
    }

    interface Content {
        void writeTo(Meter out) throws IOException;
    }
}
