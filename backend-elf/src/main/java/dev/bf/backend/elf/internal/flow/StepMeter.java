package dev.bf.backend.elf.internal.flow;

import static dev.bf.backend.elf.internal.code.Condition.BELOW;
import static dev.bf.backend.elf.internal.code.Condition.EQUAL;
import static dev.bf.backend.elf.internal.code.Condition.LESS;
import static dev.bf.backend.elf.internal.code.Condition.NOT_EQUAL;
import static dev.bf.backend.elf.internal.code.Immediate.number;
import static dev.bf.backend.elf.internal.code.Width.BYTE;
import static dev.bf.backend.elf.internal.code.Width.QWORD;

import dev.bf.backend.elf.internal.code.Address;
import dev.bf.backend.elf.internal.code.Data;
import dev.bf.backend.elf.internal.code.Label;
import dev.bf.backend.elf.internal.code.NativeAssembler;
import dev.bf.backend.elf.internal.code.Register;
import dev.bf.backend.elf.internal.code.Width;
import dev.bf.ir.Span;
import dev.bf.spi.HostedBackend;
import dev.bf.spi.HostedBackend.Finding;
import dev.bf.spi.HostedBackend.Setting;
import java.util.ArrayList;
import java.util.List;

/**
 * Limits a hosted program's steps and output. A register has the steps that are left. It is tested
 * once a round, after a long scan and before anything shows, so it may go a little below zero.
 */
public final class StepMeter implements Meter {
  /** The platform's: ends the run. */
  public final Label outOfSteps = new Label();

  /** The platform's: ends the run. */
  public final Label outOfOutput = new Label();

  /** Code that notes where a jump came from, since unlike a call it leaves no trace. */
  private record Detour(Label label, Label site, Label routine) {}

  private final NativeAssembler asm;
  private final Width width;
  private final LoopTable loops;
  private final List<Detour> due = new ArrayList<>();
  private final Register steps;
  private final Register value;
  private final Address outputLeft;
  private final Address flushAt;
  private final Address scanStart;

  StepMeter(NativeAssembler asm, Data data, Width width) {
    this.asm = asm;
    this.width = width;
    loops = new LoopTable(asm, data);
    steps = Register.first(Integer.highestOneBit(asm.roles.general()));
    value = asm.roles.accumulator();
    outputLeft = data.variable(Long.BYTES);
    flushAt = data.variable(Long.BYTES);
    scanStart = data.variable(Long.BYTES);
  }

  @Override
  public int registers() {
    return steps.bit();
  }

  @Override
  public void count(int taken) {
    if (taken != 0) {
      asm.address(steps, Address.at(steps, -taken));
    }
  }

  @Override
  public void beginRound() {
    Label stop = towards(outOfSteps);
    asm.subtract(steps, number(1));
    asm.jumpIf(LESS, stop);
  }

  @Override
  public void enter(Span loop) {
    loops.open(loop, 0);
  }

  @Override
  public void leave() {
    loops.close();
  }

  @Override
  public void beginLongScan(Span loop, int stride) {
    asm.store(QWORD, scanStart, asm.roles.pointer());
    loops.open(loop, strideBytes(stride));
  }

  @Override
  public void endLongScan(int stride) {
    loops.close();
    Register pointer = asm.roles.pointer();
    asm.load(QWORD, value, stride > 0 ? pointer : scanStart);
    asm.subtract(value, stride > 0 ? scanStart : pointer);
    asm.divideExactly(value, strideBytes(stride));
    Label stop = towards(outOfSteps);
    asm.subtract(steps, value);
    asm.jumpIf(LESS, stop);
  }

  private int strideBytes(int stride) {
    return Math.abs(stride) * width.bytes();
  }

  @Override
  public Label towards(Label routine) {
    Detour detour = new Detour(new Label(), asm.here(), routine);
    due.add(detour);
    return detour.label;
  }

  @Override
  public void emitRoutines() {
    for (Detour detour : due) {
      asm.bind(detour.label);
      loops.noteSite(detour.site);
      asm.jump(detour.routine);
    }
    due.clear();
  }

  /** Code that stops the run if it has taken too many steps. */
  public void checkSteps() {
    asm.jumpIf(steps, LESS, number(0), outOfSteps);
  }

  @Override
  public void beginWrite(Label flush) {
    Label flushing = new Label();
    Label plain = new Label();
    Register left = asm.roles.scratch();
    checkSteps();
    asm.load(QWORD, left, outputLeft);
    asm.subtract(left, number(1));
    asm.jumpIf(BELOW, outOfOutput);
    asm.store(QWORD, outputLeft, left);
    asm.load(BYTE, value, value);
    asm.jumpIf(value, EQUAL, flushAt, flushing);
    asm.jumpIf(flushAt, NOT_EQUAL, number(HostedBackend.EVERY_BYTE), plain);
    asm.bind(flushing);
    asm.call(plain);
    asm.jump(flush);
    asm.bind(plain);
  }

  /** Code that runs after all procedures are sealed, and before {@link #report} can. */
  public void emitStart() {
    asm.constant(steps, Long.MAX_VALUE);
    loops.emitStart();
  }

  /** Code that takes the limits from the {@link Setting}s. */
  public void obey(Address settings) {
    asm.load(QWORD, steps, settings.plus(Setting.STEPS.position()));
    asm.load(QWORD, value, settings.plus(Setting.OUTPUT.position()));
    asm.store(QWORD, outputLeft, value);
    asm.load(QWORD, value, settings.plus(Setting.FLUSH_AT.position()));
    asm.store(QWORD, flushAt, value);
  }

  /**
   * Code that fills in the {@link Finding}s on steps and loops. The accumulator has the address of
   * the instruction that was next, and the scratch register the top of the stack. The pointer and
   * the steps must be as they were then. It keeps no other register.
   */
  public void report(Address findings) {
    loops.locate(findings);
    asm.store(QWORD, findings.plus(Finding.STEPS_LEFT.position()), steps);
    asm.load(QWORD, value, asm.roles.pointer());
    asm.subtract(value, scanStart);
    asm.store(QWORD, findings.plus(Finding.SCAN_DISTANCE.position()), value);
  }
}
