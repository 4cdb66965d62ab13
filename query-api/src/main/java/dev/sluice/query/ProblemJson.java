package dev.sluice.query;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A warning about an answer, or a reason why documents wait.
public record ProblemJson(ErrorCode errorCode, String detail) {
    public static List<ProblemJson> of(List<Problem> problems) {
        return problems.stream()
                .map(problem -> new ProblemJson(problem.code(), problem.detail()))
                .toList();
    }

    /// Null if there are none, which leaves the field out.
    public static @Nullable List<ProblemJson> ifAny(List<Problem> problems) {
        return problems.isEmpty() ? null : of(problems);
    }
}
