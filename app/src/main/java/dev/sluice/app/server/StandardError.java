package dev.sluice.app.server;

import dev.sluice.core.LibC;
import java.lang.foreign.ValueLayout;

/// The JVM greets the vector module with a warning that no option turns off. So `bin/sluice` starts it with standard
/// error on another descriptor, which this takes back.
public final class StandardError {
    private StandardError() {}

    public static void takeBack() {
        Integer kept = Integer.getInteger("sluice.stderr");
        if (kept != null && !Restart.happened()) {
            try {
                LibC.function("dup2", ValueLayout.JAVA_INT, ValueLayout.JAVA_INT)
                        .invokeExact(kept.intValue(), 2);
            } catch (Throwable e) {
                System.setErr(System.out);
            }
        }
    }
}
