package dev.bf.spi;

import dev.bf.ir.CellSize;
import dev.bf.ir.Expression;
import dev.bf.ir.Operator;
import dev.bf.ir.Verifier;
import java.util.HashMap;
import java.util.Map;

/** Spells expressions with a target's sections, wrapping and grouping only where it matters. */
final class ExpressionView implements Expression.Visitor<ExpressionView.Text> {
  private final Templates templates;
  private final CellSize size;
  private final Map<Integer, String> cells = new HashMap<>();

  ExpressionView(Templates templates, CellSize size) {
    this.templates = templates;
    this.size = size;
  }

  /** How tightly a piece of text holds together, tightest first. */
  enum Binding {
    ATOM,
    PRODUCT,
    SUM,
    LOOSE
  }

  record Text(String code, Binding binding) {}

  /** The expression, right only in the bits that a cell holds. */
  Text lowBits(Expression expression) {
    return expression.accept(this);
  }

  /** The expression's unsigned value. */
  Text exact(Expression expression) {
    Text text = lowBits(expression);
    if (expression instanceof Expression.Cell && templates.has("load")) {
      return render("load", Binding.LOOSE, Map.of("cell", text.code));
    }
    boolean overflows = text.binding == Binding.SUM || text.binding == Binding.PRODUCT;
    return overflows ? render("wrap", Binding.LOOSE, Map.of("value", text.code)) : text;
  }

  /** The target's condition for the expression not being zero. */
  String condition(Expression expression) {
    if (expression instanceof Expression.Outside outside) {
      return templates.render(
          "outside",
          Map.of(
              "first",
              outside.first(),
              "last",
              outside.last(),
              "width",
              outside.last() - outside.first()));
    }
    if (expression instanceof Expression.Binary binary && binary.operator().isComparison()) {
      return onExactOperands(binary).code;
    }
    Text value = expression instanceof Expression.Cell ? lowBits(expression) : exact(expression);
    return templates.render("nonZero", Map.of("value", within(Binding.ATOM, value)));
  }

  /** The cell at an offset, as something to read or to assign to. */
  String cellAt(int offset) {
    return cells.computeIfAbsent(offset, key -> templates.render("cell", direction("offset", key)));
  }

  /** A signed number of cells under a name, and the same as a direction and a count. */
  static Map<String, Object> direction(String name, int cells) {
    return Map.of(
        name,
        cells,
        "left",
        cells < 0,
        "right",
        cells > 0,
        "cells",
        Math.abs(cells),
        "one",
        Math.abs(cells) == 1);
  }

  @Override
  public Text constant(Expression.Constant constant) {
    long value = constant.value();
    return render(
        "constant",
        Binding.ATOM,
        Map.of("value", Long.toUnsignedString(value), "signed", size.signed(value)));
  }

  @Override
  public Text cell(Expression.Cell cell) {
    return new Text(cellAt(cell.offset()), Binding.ATOM);
  }

  @Override
  public Text local(Expression.Local local) {
    return temporary(new Expression.Temporary(temporaryOf(local.index())));
  }

  /** Templates know one kind of variable, so locals are numbered after the temporaries. */
  static int temporaryOf(int local) {
    return Verifier.MAX_TEMPORARIES + local;
  }

  @Override
  public Text temporary(Expression.Temporary temporary) {
    return render("temporary", Binding.ATOM, Map.of("index", temporary.index()));
  }

  @Override
  public Text binary(Expression.Binary binary) {
    return switch (binary.operator()) {
      case ADD, SUBTRACT -> onLowBits(binary, Binding.SUM, Binding.PRODUCT);
      case MULTIPLY -> onLowBits(binary, Binding.PRODUCT, Binding.ATOM);
      case DIVIDE, REMAINDER -> onExactOperands(binary);
      case EQUAL, NOT_EQUAL, LESS ->
          render("bit", Binding.LOOSE, Map.of("condition", condition(binary)));
    };
  }

  @Override
  public Text select(Expression.Select select) {
    return render(
        "select",
        Binding.LOOSE,
        Map.of(
            "condition", condition(select.condition()),
            "then", within(Binding.ATOM, exact(select.then())),
            "otherwise", within(Binding.ATOM, exact(select.otherwise()))));
  }

  private Text onLowBits(Expression.Binary binary, Binding own, Binding right) {
    return render(
        section(binary.operator()),
        own,
        Map.of(
            "left", within(own, lowBits(binary.left())),
            "right", within(right, lowBits(binary.right()))));
  }

  private Text onExactOperands(Expression.Binary binary) {
    return render(
        section(binary.operator()),
        Binding.LOOSE,
        Map.of(
            "left", within(Binding.ATOM, exact(binary.left())),
            "right", within(Binding.ATOM, exact(binary.right()))));
  }

  private static String section(Operator operator) {
    return switch (operator) {
      case ADD -> "add";
      case SUBTRACT -> "subtract";
      case MULTIPLY -> "multiply";
      case DIVIDE -> "divide";
      case REMAINDER -> "remainder";
      case EQUAL -> "equal";
      case NOT_EQUAL -> "notEqual";
      case LESS -> "less";
    };
  }

  /** The text, grouped if it holds together less tightly than this. */
  private String within(Binding loosest, Text text) {
    return text.binding.compareTo(loosest) <= 0
        ? text.code
        : templates.render("group", Map.of("value", text.code));
  }

  private Text render(String section, Binding binding, Map<String, ?> values) {
    return new Text(templates.render(section, values), binding);
  }
}
