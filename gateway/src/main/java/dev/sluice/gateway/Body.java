package dev.sluice.gateway;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.SluiceException;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Setting;
import dev.sluice.core.settings.Units;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.TimeoutException;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/// A request's body, counted as it arrives and after decompression. Reading stops one byte past the limit. Every
/// failure is a [SluiceException], since each is the sender's.
final class Body extends InputStream {
    private final InputStream source;
    private final Setting<Long> setting;
    private final long limit;
    private long count;

    Body(InputStream source, Setting<Long> setting, long limit) {
        this.source = source;
        this.setting = setting;
        this.limit = limit;
    }

    static void checkDeclared(Context context, Setting<Long> setting, long limit) {
        if (context.req().getContentLengthLong() > limit) {
            throw tooLarge(setting, limit);
        }
    }

    static InputStream open(Context context, Setting<Long> setting, long limit) {
        checkDeclared(context, setting, limit);
        String encoding = requireNonNullElse(context.header("Content-Encoding"), "identity");
        boolean gzip = encoding.equalsIgnoreCase("gzip");
        if (!gzip && !encoding.equalsIgnoreCase("identity")) {
            throw new SluiceException(
                    ErrorCode.UNSUPPORTED_ENCODING, "Send the body without a Content-Encoding, or with gzip.");
        }
        try {
            Body sent = new Body(context.req().getInputStream(), setting, limit);
            return gzip ? new Body(new GZIPInputStream(sent, 1 << 16), setting, limit) : sent;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) {
        try {
            int read = source.read(bytes, offset, (int) Math.min(length, limit - count + 1));
            count += Math.max(0, read);
            if (count > limit) {
                throw tooLarge(setting, limit);
            }
            return read;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static SluiceException tooLarge(Setting<Long> setting, long limit) {
        String remedy = setting.equals(Keys.BODY_SIZE)
                ? "Send less in each request, or upload large texts as files"
                : "Send fewer or smaller files in each request";
        return new SluiceException(
                ErrorCode.PAYLOAD_TOO_LARGE,
                "The request body is over " + setting.key() + " (" + Units.size(limit) + "). " + remedy
                        + ", or have the operator raise the limit.");
    }

    private static SluiceException unreadable(IOException failure) {
        if (failure.getCause() instanceof TimeoutException) {
            return new SluiceException(
                    ErrorCode.REQUEST_TIMEOUT,
                    "The body stalled for longer than " + Keys.IDLE_TIME.key() + ". Send the request again.");
        }
        return new SluiceException(
                ErrorCode.INVALID_REQUEST,
                failure instanceof ZipException
                        ? "The body is not the gzip that Content-Encoding says it is."
                        : "The body ended early. Send the request again.",
                failure);
    }
}
