package dev.bf.playground;

import org.teavm.jso.JSObject;
import org.teavm.jso.JSProperty;

/** The page's program and settings, spelt as on the command line. */
public interface Work extends JSObject {
  /** The program's text. */
  @JSProperty
  String getSource();

  /** The dialect's label. */
  @JSProperty
  String getDialect();

  /** The bits in a cell. */
  @JSProperty
  String getCellSize();

  /** The label of the end-of-input mode. */
  @JSProperty
  String getEof();

  /** The label of the kind of tape, and after a space its size, unless that is the usual one. */
  @JSProperty
  String getTape();

  /** The label of the encoding. */
  @JSProperty
  String getIo();

  /** The name of the optimisation level. */
  @JSProperty
  String getLevel();
}
