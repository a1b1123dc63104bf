"""Remake plangraph/server/jars.txt for the versions in plangraph/server/jars.py. Needs Maven.

Usage: python scripts/pin_jars.py
"""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from plangraph.server.jars import BROWSER_VERSION, NEO4J_VERSION, PIN_FILE

POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>plangraph</groupId><artifactId>pins</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{NEO4J_VERSION}</version></dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>{BROWSER_VERSION}</version>
    </dependency>
  </dependencies>
</project>
"""
LISTED_JAR = re.compile(
    r"^ +(?P<group>[^:\s]+):(?P<artifact>[^:]+):jar(?::(?P<classifier>[^:]+))?:(?P<version>[^:]+)"
    r":(?:compile|runtime):(?P<path>.+?\.jar)(?=\s|\x1b|$)",
    re.MULTILINE,
)


def resolve() -> str:
    """Maven's list of the server's jars, with the place of each in its local repository."""
    maven = shutil.which("mvn") or sys.exit("Maven (mvn) is not on PATH.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM, encoding="utf-8")
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true", "-DoutputFile=list.txt"]
        command = [maven, "--batch-mode", "--quiet", "--strict-checksums", "dependency:list", *options]
        subprocess.run(command, cwd=folder, check=True)
        return Path(folder, "list.txt").read_text(encoding="utf-8")


def main() -> None:
    pins = {}
    for jar in LISTED_JAR.finditer(resolve()):
        content = Path(jar["path"]).read_bytes()
        coordinates = ":".join(filter(None, jar.group("group", "artifact", "version", "classifier")))
        pins[coordinates] = f"{hashlib.sha256(content).hexdigest()} {len(content)} {coordinates}\n"
    if not pins:
        sys.exit("Maven listed no jars.")
    heading = "# Made by scripts/pin_jars.py. Each line: SHA-256, bytes, group:artifact:version[:classifier]\n"
    PIN_FILE.write_text(heading + "".join(pins[name] for name in sorted(pins)), encoding="ascii", newline="\n")
    print(f"Pinned {len(pins)} jars in {PIN_FILE}")


if __name__ == "__main__":
    main()
