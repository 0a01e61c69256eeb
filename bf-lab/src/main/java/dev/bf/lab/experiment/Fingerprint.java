package dev.bf.lab.experiment;

import com.google.common.hash.Hashing;

/**
 * Stands for some bytes.
 *
 * @param size how many they are
 * @param sha256 their hash, in hexadecimal
 */
public record Fingerprint(int size, String sha256) {
  /** The fingerprint of these bytes. */
  public static Fingerprint of(byte[] bytes) {
    return new Fingerprint(bytes.length, Hashing.sha256().hashBytes(bytes).toString());
  }
}
