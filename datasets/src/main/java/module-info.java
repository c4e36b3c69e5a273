import org.jspecify.annotations.NullMarked;

/** File formats, generators and the catalogue of supplied problems. */
@NullMarked
@SuppressWarnings("module") // The benchmarks are built after this module.
module io.github.spanwright.datasets {
  requires transitive io.github.spanwright.core;
  requires transitive io.github.spanwright.simulation;
  requires com.fasterxml.jackson.core;
  requires de.siegmar.fastcsv;
  requires it.unimi.dsi.fastutil.core;
  requires java.xml;
  requires org.snakeyaml.engine;

  exports io.github.spanwright.datasets;
  exports io.github.spanwright.datasets.export;
  exports io.github.spanwright.datasets.format;
  exports io.github.spanwright.datasets.series to
      io.github.spanwright.benchmarks;
  exports io.github.spanwright.datasets.text to
      io.github.spanwright.benchmarks;
}
