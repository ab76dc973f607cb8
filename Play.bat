@echo off
rem Double-click to host a party on Windows. The script finds a Python that suits it.
setlocal
set "PYTHON="
rem Running it once weeds out the stub that only opens the Microsoft Store.
python -c "" >nul 2>nul && set "PYTHON=python"
py -3 -c "" >nul 2>nul && set "PYTHON=py -3"
if not defined PYTHON goto no_python
%PYTHON% "%~dp0scripts\play.py" %*
if errorlevel 1 goto failed
exit /b 0

:no_python
echo Igroskaz needs Python 3.14. Install it, then double-click this file again:
echo https://www.python.org/downloads/latest/python3.14/

:failed
pause
exit /b 2
