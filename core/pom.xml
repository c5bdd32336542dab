<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>meanfield</groupId>
    <artifactId>meanfield-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>meanfield-core</artifactId>
  <description>Numerics with no subject: vector kernels, operators, Krylov iteration, ODE stepping and quadrature.</description>

  <dependencies>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-core</artifactId>
      <version>${hipparchus.version}</version>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-ode</artifactId>
      <version>${hipparchus.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ojalgo</groupId>
      <artifactId>ojalgo</artifactId>
      <version>57.1.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- JDK 17 always warns of an incubating module, so the classes that use it are compiled apart and
           everything else still fails on a warning. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>**/*VectorKernels.java</exclude>
              </excludes>
            </configuration>
          </execution>
          <execution>
            <id>vector-kernels</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/*VectorKernels.java</include>
              </includes>
              <!-- With release 17, a newer JDK cannot resolve the Vector API's internal supertypes. -->
              <release combine.self="override"/>
              <source>17</source>
              <target>17</target>
              <failOnWarning>false</failOnWarning>
              <compilerArgs combine.children="append">
                <arg>--add-modules=jdk.incubator.vector</arg>
                <arg>-implicit:none</arg>
                <arg>${vector.checks}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
