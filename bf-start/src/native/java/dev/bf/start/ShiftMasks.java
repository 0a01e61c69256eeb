package dev.bf.start;

import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.Program;
import org.teavm.model.instructions.BinaryInstruction;
import org.teavm.model.instructions.BinaryOperation;
import org.teavm.model.instructions.IntegerConstantInstruction;
import org.teavm.model.instructions.NumericOperandType;

/**
 * A step of the build. Java takes a shift's distance modulo the width, where C leaves the result
 * undefined, and TeaVM copies shifts as they are. So this spells out the mask.
 */
public final class ShiftMasks implements ClassHolderTransformer {
  @Override
  public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
    for (MethodHolder method : type.getMethods()) {
      if (method.hasProgram()) {
        maskShifts(method.getProgram());
      }
    }
  }

  private static void maskShifts(Program program) {
    for (BasicBlock block : program.getBasicBlocks()) {
      for (Instruction instruction : block) {
        if (instruction instanceof BinaryInstruction binary && isShift(binary.getOperation())) {
          mask(binary, program);
        }
      }
    }
  }

  private static boolean isShift(BinaryOperation operation) {
    return operation == BinaryOperation.SHIFT_LEFT
        || operation == BinaryOperation.SHIFT_RIGHT
        || operation == BinaryOperation.SHIFT_RIGHT_UNSIGNED;
  }

  private static void mask(BinaryInstruction shift, Program program) {
    int width = shift.getOperandType() == NumericOperandType.LONG ? Long.SIZE : Integer.SIZE;
    IntegerConstantInstruction mask = new IntegerConstantInstruction();
    mask.setConstant(width - 1);
    mask.setReceiver(program.createVariable());
    BinaryInstruction and = new BinaryInstruction(BinaryOperation.AND, NumericOperandType.INT);
    and.setFirstOperand(shift.getSecondOperand());
    and.setSecondOperand(mask.getReceiver());
    and.setReceiver(program.createVariable());
    shift.insertPrevious(mask);
    shift.insertPrevious(and);
    shift.setSecondOperand(and.getReceiver());
  }
}
