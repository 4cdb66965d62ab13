package dev.sluice.query.documents;

import dev.sluice.core.ErrorCode;
import dev.sluice.core.Problem;

/// An error, a warning, or the reason why a file was skipped.
record NoticeJson(String filePath, ErrorCode errorCode, String detail) {
    static NoticeJson of(String path, Problem problem) {
        return new NoticeJson(path, problem.code(), problem.detail());
    }
}
