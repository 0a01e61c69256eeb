package dev.bf.start;

import org.teavm.interop.Address;
import org.teavm.interop.Import;

/** The functions of host.h, which describes them. */
final class Host {
  private Host() {}

  @Import(name = "host_hand_over")
  static native void handOver();

  @Import(name = "host_architecture")
  static native Address architecture();

  @Import(name = "host_argument_count")
  static native int argumentCount();

  @Import(name = "host_argument")
  static native Address argument(int index);

  @Import(name = "host_open_source")
  static native int openSource(byte[] file, int maxSize);

  @Import(name = "host_map_source")
  static native Address mapSource();

  @Import(name = "host_save")
  static native void save(byte[] file, byte[] executable, int size);

  @Import(name = "host_become")
  static native void become(byte[] executable, int size);

  @Import(name = "strlen")
  static native long length(Address terminated);
}
