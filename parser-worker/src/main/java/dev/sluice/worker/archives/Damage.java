package dev.sluice.worker.archives;

import com.github.junrar.exception.UnsupportedDictionarySizeException;
import com.github.junrar.exception.UnsupportedRarEncryptedException;
import com.github.junrar.exception.UnsupportedRarMethodException;
import com.github.junrar.exception.WrongPasswordException;
import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Units;
import java.util.regex.Pattern;
import org.apache.commons.compress.MemoryLimitException;
import org.apache.commons.compress.PasswordRequiredException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/// Why an archive or an entry cannot be read, in words for its owner. A library's message may quote the file, and is
/// never passed on.
final class Damage {
    /// Libraries tell these cases apart only by their messages.
    private static final Pattern UNKNOWN_METHOD =
            Pattern.compile("^(Unsupported compression method|Multi input/output stream coders)");

    private static final Pattern WINDOW_TOO_LARGE = Pattern.compile("^Frame requires too much memory");

    private Damage() {}

    /// Throws on what is no fault of one entry alone, however a library has wrapped it.
    static void throwIfFatal(Throwable failure) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            if (cause instanceof ScratchFailure scratch) {
                throw scratch;
            }
            if (cause instanceof SluiceException budget && budget.code().isArchiveBudget()) {
                throw budget;
            }
        }
    }

    /// Explains a failure to read, unless it is [fatal][#throwIfFatal].
    static Problem of(Throwable failure) {
        throwIfFatal(failure);
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            SluiceException known = switch (cause) {
                case SluiceException explained -> explained;
                case PasswordRequiredException _, WrongPasswordException _, UnsupportedRarEncryptedException _ ->
                    encrypted();
                case MemoryLimitException _,
                        org.tukaani.xz.MemoryLimitException _,
                        UnsupportedDictionarySizeException _,
                        OutOfMemoryError _ -> needsMemory();
                case UnsupportedRarMethodException _ -> unknownMethod();
                case Throwable other when says(other, UNKNOWN_METHOD) -> unknownMethod();
                case Throwable other when says(other, WINDOW_TOO_LARGE) -> needsMemory();
                default -> null;
            };
            if (known != null) {
                return known.problem();
            }
        }
        return new Problem(
                ErrorCode.CORRUPT,
                "The archive is damaged or cut off here. Copy or download it again, or make it anew, and upload that.");
    }

    static SluiceException encrypted() {
        return new SluiceException(
                ErrorCode.ENCRYPTED,
                "It is protected by a password. Unpack the archive, and upload the files without one.");
    }

    static SluiceException split() {
        return new SluiceException(
                ErrorCode.CORRUPT,
                "The archive is one part of a multi-volume set. Unpack the set, and upload archives that each stand alone.");
    }

    static SluiceException noEnd() {
        return new SluiceException(
                ErrorCode.CORRUPT,
                "The archive lacks its end marker, so it may be cut off. If files are missing, copy or download it again.");
    }

    static SluiceException empty() {
        return new SluiceException(ErrorCode.EMPTY_FILE, "The archive holds no files. Check how it was made.");
    }

    static SluiceException unknownMethod() {
        return new SluiceException(
                ErrorCode.UNSUPPORTED_TYPE,
                "It is packed by a method that cannot be read, such as PPMd. Pack it again as an ordinary zip.");
    }

    private static SluiceException needsMemory() {
        return new SluiceException(
                ErrorCode.PARSE_MEMORY,
                "Unpacking it needs a dictionary of more than " + Units.size(Budget.decoderKiB() * 1024L)
                        + ", a third of limits.parse-memory. Pack it again as an ordinary zip, or raise the limit.");
    }

    private static boolean says(Throwable failure, Pattern words) {
        return words.matcher(String.valueOf(failure.getMessage())).find();
    }
}
