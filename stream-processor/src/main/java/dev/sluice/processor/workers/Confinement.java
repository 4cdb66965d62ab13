package dev.sluice.processor.workers;

import dev.sluice.core.parsing.Report;
import dev.sluice.core.settings.Keys;
import dev.sluice.core.settings.Settings;
import dev.sluice.core.settings.Units;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// What holds a worker on this machine, as `/health/storage` shows it.
///
/// @param mechanism the kernel's part in it, in words
/// @param filesConfined whether it reaches no file beyond its scratch folder and its runtime
/// @param networkBlocked whether it can open no socket
/// @param processesIsolated whether it can neither signal, trace nor read another process
/// @param ocr whether scans are read
/// @param ocrDetail in which languages, or why not
public record Confinement(
        String mechanism,
        boolean filesConfined,
        boolean networkBlocked,
        boolean processesIsolated,
        String heapLimit,
        String timeLimit,
        boolean ocr,
        String ocrDetail) {

    /// @param ready what a worker said as it started, or null if none has
    static Confinement of(Report.@Nullable Ready ready, Settings settings, Ocr ocr) {
        boolean landlock = ready != null && ready.landlock() > 0;
        boolean seccomp = ready != null && ready.seccomp();
        StringJoiner mechanism =
                new StringJoiner(" and ").setEmptyValue(ready == null ? "unknown: no worker has started" : "none");
        if (ready != null && landlock) {
            mechanism.add("Landlock " + ready.landlock());
        }
        if (seccomp) {
            mechanism.add("seccomp");
        }
        return new Confinement(
                mechanism.toString(),
                landlock,
                seccomp,
                landlock && seccomp,
                Units.size(settings.get(Keys.PARSE_MEMORY)),
                Units.time(settings.get(Keys.PARSE_TIME)),
                ocr.program() != null,
                ocr.detail());
    }
}
