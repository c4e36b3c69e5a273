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

  <artifactId>spanwright-core</artifactId>
  <name>Spanwright core</name>
  <description>The problem model, cost models, the Gantt chart, schedules and their validator.</description>

  <properties>
    <exported.packages>${project.groupId}.core,${project.groupId}.core.bound,${project.groupId}.core.calibration,${project.groupId}.core.capacity,${project.groupId}.core.chart,${project.groupId}.core.forecast,${project.groupId}.core.graph,${project.groupId}.core.metrics,${project.groupId}.core.model,${project.groupId}.core.naming,${project.groupId}.core.schedule,${project.groupId}.core.stochastic,${project.groupId}.core.streaming</exported.packages>
  </properties>

  <dependencies>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
    </dependency>
  </dependencies>
</project>
