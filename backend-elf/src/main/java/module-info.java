/** The native target. */
module dev.bf.backend.elf {
  requires transitive dev.bf.spi;

  exports dev.bf.backend.elf;

  provides dev.bf.spi.Backend with
      dev.bf.backend.elf.ElfBackend,
      dev.bf.backend.elf.PeBackend;
}
