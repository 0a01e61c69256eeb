/** What a backend author needs. */
module dev.bf.spi {
  requires transitive dev.bf.lower;
  requires com.github.mustachejava;
  requires com.google.common;

  exports dev.bf.spi;
}
