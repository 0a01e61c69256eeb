package dev.bf.backend.elf.internal.code;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Machine code with gaps for jumps and alignment, whose sizes are chosen when it is sealed. Every
 * gap starts at its largest, and a fixed number of rounds shortens the jumps that are sure to
 * reach, so the time is linear. Each processor numbers its kinds of jump from zero, and spells
 * them.
 */
public abstract class MachineCode {
  private static final int ROUNDS = 3;

  private record Reference(Label place, Address symbol) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Piece(byte[] bytes, long start, List<Reference> references) {}

  public final CodeMap map = new CodeMap(this);

  private final List<Piece> sealed = new ArrayList<>();
  private long sealedSize;

  private final List<Label> labels = new ArrayList<>();
  private List<Reference> references = new ArrayList<>();
  private byte[] bytes = new byte[4096];
  private int length;
  private int gaps;
  private int[] positions = new int[256];

  /** A kind of jump, or minus N for an alignment to 2^N bytes. */
  private short[] kinds = new short[256];

  private Label[] targets = new Label[256];
  private byte[] sizes = new byte[0];

  /** The total size of the gaps before each gap. */
  private int[] before = new int[0];

  /** The size of a jump whose target is this far from its end. */
  protected abstract int jumpSize(int kind, int distance);

  protected abstract void putJump(ByteBuffer out, int kind, int size, int distance);

  protected abstract void putPadding(ByteBuffer out, int size);

  /** Completes the reference at an index of some code, given its address and its symbol's. */
  protected abstract void relocate(ByteBuffer code, int index, long place, long symbol);

  /** Notes that the next bytes refer to a symbol. */
  public void refer(Address symbol) {
    Label place = new Label();
    bind(place);
    references.add(new Reference(place, symbol));
  }

  public void put(int value) {
    if (length == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * length);
    }
    bytes[length++] = (byte) value;
  }

  public void put(long value, int count) {
    for (int i = 0; i < count; i++) {
      put((int) (value >> (i * Byte.SIZE)));
    }
  }

  void bind(Label label) {
    label.position = length;
    label.gaps = gaps;
    labels.add(label);
  }

  /** Whether nothing was emitted or sealed since a label was bound. */
  boolean isAt(Label label) {
    return label.position == length && label.gaps == gaps;
  }

  public void gap(int kind, Label target) {
    if (gaps == positions.length) {
      positions = Arrays.copyOf(positions, 2 * gaps);
      kinds = Arrays.copyOf(kinds, positions.length);
      targets = Arrays.copyOf(targets, positions.length);
    }
    positions[gaps] = length;
    kinds[gaps] = (short) kind;
    targets[gaps++] = target;
  }

  /** Fixes the place of all code so far. Every label that it uses must be bound. */
  public void seal() {
    layOut();
    ByteBuffer out = ByteBuffer.allocate(length + before[gaps]).order(ByteOrder.LITTLE_ENDIAN);
    int copied = 0;
    for (int i = 0; i < gaps; i++) {
      out.put(bytes, copied, positions[i] - copied);
      copied = positions[i];
      if (kinds[i] < 0) {
        putPadding(out, sizes[i]);
      } else {
        putJump(out, kinds[i], sizes[i], distance(i));
      }
    }
    out.put(bytes, copied, length - copied);
    for (Label label : labels) {
      label.position = offset(label);
      label.gaps = -1;
    }
    sealed.add(new Piece(out.array(), sealedSize, references));
    references = new ArrayList<>();
    sealedSize += out.capacity();
    labels.clear();
    length = 0;
    gaps = 0;
  }

  /** How many bytes are sealed. Jumps are right only while that is below 2 GiB. */
  public long size() {
    return sealedSize;
  }

  /** Writes the sealed code, for sections that are loaded at these addresses or equally far off. */
  public void writeTo(OutputStream out, long code, long constants, long variables)
      throws IOException {
    for (Piece piece : sealed) {
      for (Reference reference : piece.references) {
        int place = reference.place.position;
        long section =
            reference.symbol.section() == Address.Section.CONSTANTS ? constants : variables;
        relocate(
            ByteBuffer.wrap(piece.bytes).order(ByteOrder.LITTLE_ENDIAN),
            (int) (place - piece.start),
            code + place,
            section + reference.symbol.displacement());
      }
      out.write(piece.bytes);
    }
  }

  private void layOut() {
    sizes = new byte[gaps];
    before = new int[gaps + 1];
    for (int i = 0; i < gaps; i++) {
      sizes[i] = (byte) (kinds[i] < 0 ? alignment(i) - 1 : jumpSize(kinds[i], Integer.MAX_VALUE));
      before[i + 1] = before[i] + sizes[i];
    }
    for (int round = 0; round < ROUNDS; round++) {
      shortenJumps();
    }
    for (int i = 0; i < gaps; i++) {
      if (kinds[i] < 0) {
        sizes[i] = (byte) (-(sealedSize + positions[i] + before[i]) & (alignment(i) - 1));
      }
      before[i + 1] = before[i] + sizes[i];
    }
  }

  private int alignment(int gap) {
    return 1 << -kinds[gap];
  }

  private void shortenJumps() {
    for (int i = 0; i < gaps; i++) {
      if (kinds[i] >= 0) {
        sizes[i] = (byte) Math.min(sizes[i], jumpSize(kinds[i], distance(i)));
      }
    }
    for (int i = 0; i < gaps; i++) {
      before[i + 1] = before[i] + sizes[i];
    }
  }

  private int distance(int gap) {
    return offset(targets[gap]) - ((int) sealedSize + positions[gap] + before[gap + 1]);
  }

  private int offset(Label label) {
    if (label.position < 0) {
      throw new IllegalStateException("a label is used but never bound");
    }
    return label.gaps < 0 ? label.position : (int) sealedSize + label.position + before[label.gaps];
  }
}
