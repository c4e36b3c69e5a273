<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.spanwright</groupId>
    <artifactId>spanwright-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spanwright-datasets</artifactId>
  <name>Spanwright datasets</name>
  <description>File formats, generators and the catalogue of supplied problems.</description>

  <properties>
    <exported.packages>${project.groupId}.datasets,${project.groupId}.datasets.export,${project.groupId}.datasets.format</exported.packages>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.spanwright</groupId>
      <artifactId>spanwright-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.spanwright</groupId>
      <artifactId>spanwright-simulation</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
  </dependencies>
</project>
