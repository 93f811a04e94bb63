@echo off
rem Called by the other scripts: makes .venv hold bmcp and the pins in the given file, unless it does already.
setlocal
cd /d "%~dp0.."
if exist .venv\Scripts\pip.exe goto install

set check=-c "import sys; sys.exit(sys.hexversion < 0x030B0000)"
set python=python
python %check% 2>nul
if errorlevel 1 set python=py -3
%python% %check% 2>nul
if errorlevel 1 (
    echo bmcp needs Python 3.11 or newer, and none is on your PATH. 1>&2
    exit /b 1
)
%python% -m venv .venv
if errorlevel 1 exit /b 1

:install
cd >.venv\wanted
type pyproject.toml >>.venv\wanted
type %1 >>.venv\wanted
.venv\Scripts\python.exe -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:], False))" .venv\wanted .venv\%1.installed 2>nul
if not errorlevel 1 exit /b 0
echo Installing %1 into .venv ... 1>&2
.venv\Scripts\python.exe -m pip install --quiet --disable-pip-version-check -r %1 -e . 1>&2
if errorlevel 1 exit /b 1
copy /y .venv\wanted .venv\%1.installed >nul
exit /b 0
