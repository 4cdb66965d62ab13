package dev.sluice.query.documents;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;
import java.util.List;

/// Why searchable documents cannot be processed now.
record HoldupJson(ErrorCode errorCode, String detail) {
    static List<HoldupJson> of(List<Problem> causes) {
        return causes.stream()
                .map(cause -> new HoldupJson(cause.code(), cause.detail()))
                .toList();
    }
}
