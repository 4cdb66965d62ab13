package dev.sluice.models;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;

/// Estimates how many tokens a remote model sees in a text, by OpenAI's `cl100k_base`.
public final class LlmTokens {
    private static final Encoding ENCODING = Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.CL100K_BASE);

    private LlmTokens() {}

    public static int count(String text) {
        return ENCODING.countTokensOrdinary(text);
    }
}
