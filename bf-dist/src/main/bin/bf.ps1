# Starts bf from PowerShell. Through bf.cmd, cmd.exe would take < and > in code for redirections.
$java = if ($env:JAVA_HOME) { Join-Path $env:JAVA_HOME 'bin/java' } else { 'java' }
if (-not (Get-Command $java -ErrorAction Ignore)) {
  [Console]::Error.WriteLine('bf: Java 17 or newer is needed: put java on PATH or set JAVA_HOME')
  exit 1
}
$root = Split-Path $PSScriptRoot
$options = @('-XX:-UsePerfData', '-XX:MaxRAMPercentage=75') + @((-split $env:BF_JAVA_OPTS) -ne '') +
  @("-Dbf.playground=$root/share/playground", '-cp', "$root/lib/*", 'dev.bf.cli.Main')
if ($MyInvocation.ExpectingInput) {
  $input | & $java $options $args
} else {
  & $java $options $args
}
exit $LASTEXITCODE
