package dev.sluice.store.layout;

import org.apache.lucene.util.VectorUtil;

/// Vectors are kept as one byte a dimension, scaled so that the largest fills its byte. Only their direction counts.
public final class ByteVectors {
    private ByteVectors() {}

    public static byte[] of(float[] vector) {
        float largest = Float.MIN_NORMAL;
        for (float value : vector) {
            largest = Math.max(largest, Math.abs(value));
        }
        byte[] bytes = new byte[vector.length];
        for (int i = 0; i < vector.length; i++) {
            bytes[i] = (byte) Math.round(vector[i] / largest * Byte.MAX_VALUE);
        }
        return bytes;
    }

    /// A unit vector that gives the same bytes again.
    public static float[] toFloats(byte[] bytes) {
        float[] vector = new float[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            vector[i] = bytes[i];
        }
        return VectorUtil.l2normalize(vector);
    }
}
