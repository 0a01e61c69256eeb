package dev.bf.playground;

import dev.bf.ir.IrText;
import dev.bf.ir.PassListener;
import dev.bf.ir.Program;
import dev.bf.opt.Optimizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The IR at each stage of a compilation to wasm. */
final class Listings {
  private static final String PARSE = "parse";

  /** More would hold up the page. */
  private static final int MAX_LENGTH = 1_000_000;

  private Listings() {}

  /** The stages in order. Only the backend knows which lowering passes it asks for. */
  static List<String> passes(Translation translation) throws IOException {
    List<String> names = new ArrayList<>(List.of(PARSE));
    translation
        .withText("")
        .compile(Translation.WASM, Map.of(), (pass, result, nanos) -> names.add(pass));
    return names;
  }

  /** The IR after a pass. For any other name it is what the backend is given. */
  static String after(Translation translation, String pass) throws IOException {
    List<Program> heard = new ArrayList<>();
    PassListener listener =
        (name, result, nanos) -> {
          if (name.equals(pass)) {
            heard.add(result);
          }
        };
    if (pass.equals(PARSE)) {
      heard.add(translation.parse());
    } else if (Optimizer.at(translation.level()).passNames().contains(pass)) {
      translation.optimize(Translation.WASM, listener);
    } else if (passes(translation).contains(pass)) {
      translation.compile(Translation.WASM, Map.of(), listener);
    } else {
      heard.add(translation.optimize(Translation.WASM, listener));
    }
    Program program = heard.get(0);
    // Without the notes on loops, which would come first and fill the view.
    String text = IrText.print(new Program(program.machine(), program.procedures()));
    return text.length() <= MAX_LENGTH
        ? text
        : text.substring(0, text.lastIndexOf('\n', MAX_LENGTH)) + "\n; The rest is left out.";
  }
}
