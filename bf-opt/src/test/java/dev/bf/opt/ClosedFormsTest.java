package dev.bf.opt;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TWO;
import static java.math.BigInteger.ZERO;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bf.ir.BufferIo;
import dev.bf.ir.CellSize;
import dev.bf.ir.Execution;
import dev.bf.ir.Feature;
import dev.bf.ir.Interpreter;
import dev.bf.ir.IrText;
import dev.bf.ir.Machine;
import dev.bf.ir.Program;
import dev.bf.ir.Source;
import dev.bf.ir.Verifier;
import dev.bf.ir.parse.Parser;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each kind of closed form to exact arithmetic, at trip counts that no run could reach. */
class ClosedFormsTest {
  private static final int SHOWN = 5;
  private static final int MAX_STEPS = 20;
  private static final List<BigInteger> HANGS = List.of();
  private static final BigInteger THREE = big(3);
  private static final BigInteger FOUR = big(4);

  /** The first cells after a loop that starts on a and b, modulo m; those left out are zero. */
  interface Exact {
    List<BigInteger> after(BigInteger a, BigInteger b, BigInteger m);
  }

  /** A loop as source, or as IR if it has a brace. */
  record Form(String name, String code, BigInteger leastB, Exact exact) {
    Form(String name, String code, Exact exact) {
      this(name, code, ZERO, exact);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static final List<Form> LINEAR =
      List.of(
          new Form(
              "odd step",
              "[--->+++++<]",
              (a, b, m) -> List.of(ZERO, b.add(a.multiply(THREE.modInverse(m)).multiply(big(5))))),
          new Form(
              "even step",
              "[------>+<]",
              (a, b, m) ->
                  a.testBit(0)
                      ? HANGS
                      : List.of(
                          ZERO,
                          b.add(a.divide(TWO).multiply(THREE.modInverse(m)).mod(m.divide(TWO))))),
          new Form(
              "counting up, with a result",
              "[++++>->[-]+<<]",
              (a, b, m) ->
                  a.mod(FOUR).signum() != 0
                      ? HANGS
                      : List.of(ZERO, b.subtract(a.negate().mod(m).divide(FOUR)), a.min(ONE))),
          new Form(
              "product",
              "[->[->+>+<<]>>[-<<+>>]<<<]",
              (a, b, m) -> List.of(ZERO, b, a.multiply(b))),
          new Form(
              "sum of a counter",
              "[->+[->+>+<<]>>[-<<+>>]<<<]",
              (a, b, m) -> List.of(ZERO, a.add(b), triangle(a.add(b)).subtract(triangle(b)))),
          new Form(
              "dirty scratch cell",
              "[[->+>+<<]>[-<+>]<-]",
              (a, b, m) ->
                  a.signum() == 0
                      ? List.of(ZERO, b)
                      : List.of(ZERO, ZERO, a.add(triangle(a.add(b).subtract(ONE).mod(m))))),
          new Form(
              "flag that toggles",
              "while [0] {\n[0] = [0] - 1\n[1] = [1] + [2]\n[2] = 1 - [2]\n}\n",
              (a, b, m) -> List.of(ZERO, b.add(a.divide(TWO)), a.mod(TWO))),
          new Form(
              "two counters",
              "[2] = 1\nwhile [2] {\n[0] = [0] - 1\n[1] = [1] - 1\n[2] = [0] ? ([1] != 0) : 0\n}\n",
              (a, b, m) -> {
                BigInteger trips = a.subtract(ONE).mod(m).min(b.subtract(ONE).mod(m)).add(ONE);
                return List.of(a.subtract(trips), b.subtract(trips));
              }));

  private static final List<Form> BRANCHING =
      List.of(
          new Form(
              "if-chain",
              "[->+<[->+<[->+<[->--->+<<[->+<]]]]]",
              (a, b, m) ->
                  a.compareTo(FOUR) < 0
                      ? List.of(ZERO, a.add(b))
                      : List.of(ZERO, a.add(b).subtract(FOUR), ONE)),
          new Form(
              "division",
              "[->-[>+>>]>[+[-<+>]>+>>]<<<<<]",
              TWO,
              (a, b, m) -> List.of(ZERO, b.subtract(a.mod(b)), a.mod(b), a.divide(b))),
          new Form(
              "tenth",
              ">[-]++++++++++<[->-[>+>>]>[+[-<+>]>+>>]<<<<<]",
              (a, b, m) ->
                  List.of(
                      ZERO, big(10).subtract(a.mod(big(10))), a.mod(big(10)), a.divide(big(10)))),
          new Form(
              "comparison that ends the loop",
              ">>+<<[->[->-]>[-<<[-]>>>]<+<<]",
              (a, b, m) -> List.of(ZERO, b.subtract(a).max(ZERO), ONE)),
          new Form(
              "comparison that stays at zero",
              "[->>+<[->-]>[->>+<]<<<]",
              (a, b, m) ->
                  List.of(ZERO, b.subtract(a).max(ZERO), ZERO, ZERO, a.subtract(b).max(ZERO))),
          new Form(
              "carry",
              "[->+>+<[>-]>[->>+<]<<<]",
              (a, b, m) -> List.of(ZERO, a.add(b), ZERO, ZERO, a.add(b).divide(m))),
          new Form(
              "borrow",
              "[->>+<[>-]>[->>-<]<<-<]",
              (a, b, m) ->
                  List.of(ZERO, b.subtract(a), ZERO, ZERO, b.subtract(a).max(big(-1)).min(ZERO))));

  private static BigInteger big(int value) {
    return BigInteger.valueOf(value);
  }

  private static BigInteger triangle(BigInteger n) {
    return n.multiply(n.add(ONE)).divide(TWO);
  }

  static Stream<Arguments> cases() {
    return Stream.concat(LINEAR.stream(), BRANCHING.stream())
        .flatMap(form -> Stream.of(CellSize.values()).map(size -> Arguments.of(form, size)));
  }

  @ParameterizedTest(name = "{0}, {1}")
  @MethodSource("cases")
  void agreesWithExactArithmetic(Form form, CellSize size) {
    Interpreter optimized =
        Interpreter.of(
            Optimizer.at(Level.O2)
                .optimize(
                    program(form, size),
                    EnumSet.allOf(Feature.class),
                    (pass, ir, nanos) -> Verifier.verify(ir)));
    BigInteger modulus = ONE.shiftLeft(size.bits());
    List<BigInteger> values = values(size);
    for (BigInteger a : values) {
      for (BigInteger b : values.stream().map(form.leastB::max).toList()) {
        List<BigInteger> exact = form.exact.after(a, b, modulus);
        BufferIo io = new BufferIo(bytes(List.of(a, b), size));

        Execution.Stop stop = optimized.start(io).resume(MAX_STEPS);

        assertEquals(
            exact.isEmpty() ? Execution.Stop.HANG : Execution.Stop.FINISHED, stop, a + ", " + b);
        if (!exact.isEmpty()) {
          assertEquals(
              IntStream.range(0, SHOWN)
                  .mapToObj(cell -> cell < exact.size() ? exact.get(cell).mod(modulus) : ZERO)
                  .toList(),
              IntStream.range(0, SHOWN)
                  .mapToObj(
                      cell -> new BigInteger(1, io.output(), cell * size.bytes(), size.bytes()))
                  .toList(),
              a + ", " + b);
        }
      }
    }
  }

  /** Those around zero, the sign bit and half the width, and some of any length. */
  private static List<BigInteger> values(CellSize size) {
    List<BigInteger> values = new ArrayList<>();
    for (int bit : new int[] {size.bits() / 2, size.bits() - 1, size.bits()}) {
      for (int near = -4; near <= 4; near++) {
        values.add(ONE.shiftLeft(bit).add(big(near)).mod(ONE.shiftLeft(size.bits())));
      }
    }
    Random random = new Random(size.bits());
    for (int count = 0; count < 8; count++) {
      values.add(new BigInteger(size.bits(), random));
      values.add(new BigInteger(random.nextInt(size.bits()), random));
    }
    return values;
  }

  private static byte[] bytes(List<BigInteger> cells, CellSize size) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (BigInteger cell : cells) {
      for (int shift = size.bits() - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
        bytes.write(cell.shiftRight(shift).intValue());
      }
    }
    return bytes.toByteArray();
  }

  /** Reads two whole cells, runs the loop, and writes the first cells, all high byte first. */
  private static Program program(Form form, CellSize size) {
    StringBuilder text = new StringBuilder("machine " + size.bits() + " zero 100\nprocedure 0 {\n");
    for (int cell = 0; cell < 2; cell++) {
      text.append("read [%d]\n".formatted(cell));
      text.append(
          "read [-9]\n[%d] = ([%<d] * 256) + [-9]\n".formatted(cell).repeat(size.bytes() - 1));
    }
    text.append("read [-9]\n");
    if (form.code.contains("{")) {
      text.append(form.code);
    } else {
      String ir = IrText.print(Parser.parse(new Source("a.bf", form.code), Machine.DEFAULT));
      text.append(ir, ir.indexOf('{') + 2, ir.lastIndexOf('}'));
    }
    for (int cell = 0; cell < SHOWN; cell++) {
      for (int shift = size.bits() - Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
        text.append("write [%d] / %d\n".formatted(cell, 1L << shift));
      }
    }
    return IrText.parse(text + "}\n");
  }
}
