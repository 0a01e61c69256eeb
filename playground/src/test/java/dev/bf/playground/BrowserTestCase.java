package dev.bf.playground;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** Gives each test a freshly loaded page. All share one browser, which is slow to start. */
abstract class BrowserTestCase {
  static final String ECHO = ",[.[-],]";
  static final String LETTER_A = "++++++++[>++++++++<-]>+";
  static final String ALL = Keys.chord(Keys.CONTROL, "a");
  static final String END = Keys.chord(Keys.CONTROL, Keys.END);
  static final String UNDO = Keys.chord(Keys.CONTROL, "z");

  Page page;

  @RegisterExtension
  final BeforeEachCallback browser =
      context -> {
        ExtensionContext.Store store =
            context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
        if (store.get(Page.class) == null) {
          store.put(Page.class, Page.launch());
        }
        page = store.get(Page.class, Page.class);
      };

  @BeforeEach
  void visit() {
    page.host().mend();
    page.resize(1280, 800);
    page.visitAfresh();
  }

  /** A program that writes a text of Latin-1 characters, and leaves its cell zero. */
  static String writing(String text) {
    StringBuilder program = new StringBuilder();
    int cell = 0;
    for (char next : text.toCharArray()) {
      program.append((next > cell ? "+" : "-").repeat(Math.abs(next - cell))).append(".\n");
      cell = next;
    }
    return program + "[-]";
  }
}
