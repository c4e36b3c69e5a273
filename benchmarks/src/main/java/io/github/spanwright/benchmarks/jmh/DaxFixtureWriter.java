package io.github.spanwright.benchmarks.jmh;

import io.github.spanwright.core.model.DataFile;
import io.github.spanwright.core.model.Task;
import io.github.spanwright.core.model.Workflow;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes a generated workflow in the layout of the public DAX 2.1 files. IDs are not escaped. */
final class DaxFixtureWriter {
  private DaxFixtureWriter() {}

  static void writeWorkflow(Workflow workflow, Writer out) throws IOException {
    out.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    out.write("<adag xmlns=\"http://pegasus.isi.edu/schema/DAX\" version=\"2.1\">\n");
    for (Task task : workflow.tasks()) {
      out.write("  <job id=\"" + task.id() + "\" namespace=\"sample\" name=\"" + task.type());
      out.write("\" version=\"1.0\" runtime=\"" + task.work() + "\">\n");
      writeUsesElements(task.inputs(), "input", out);
      writeUsesElements(task.outputs(), "output", out);
      out.write("  </job>\n");
    }
    for (Task task : workflow.tasks()) {
      if (!task.parents().isEmpty()) {
        out.write("  <child ref=\"" + task.id() + "\">\n");
        for (Task parent : task.parents()) {
          out.write("    <parent ref=\"" + parent.id() + "\"/>\n");
        }
        out.write("  </child>\n");
      }
    }
    out.write("</adag>\n");
  }

  private static void writeUsesElements(List<DataFile> files, String linkType, Writer out)
      throws IOException {
    for (DataFile file : files) {
      out.write("    <uses file=\"" + file.id() + "\" link=\"" + linkType + "\" register=\"true\"");
      out.write(
          " transfer=\"true\" optional=\"false\" type=\"data\" size=\"" + file.bytes() + "\"/>\n");
    }
  }
}
