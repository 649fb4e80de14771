; The installer for Windows. It needs no administrator, and installs for one user.
; makensis -DVERSION=1.2.3 -DFILES=folder -DICON=turnto.ico -DOUT=setup.exe turnto.nsi
Unicode true
; Where this NSIS can make a 64-bit installer, that runs under a Wine with no 32-bit part.
!if /FileExists "${NSISDIR}/Stubs/zlib-amd64-unicode"
    Target amd64-unicode
!endif
!include MUI2.nsh
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Turnto"

Name "Turnto"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Turnto"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Turnto.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
    SetOutPath "$INSTDIR"
    File /r "${FILES}\*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Turnto.lnk" "$INSTDIR\Turnto.exe"
    WriteRegStr HKCU "${UNINSTALL}" DisplayName "Turnto"
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\Turnto.exe"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\Uninstall.exe"'
SectionEnd

; Only our own files go, since the user may have chosen a folder that holds others.
Section Uninstall
    Delete "$SMPROGRAMS\Turnto.lnk"
    Delete "$INSTDIR\Turnto.exe"
    Delete "$INSTDIR\LICENSE.txt"
    Delete "$INSTDIR\Uninstall.exe"
    Delete "$INSTDIR\bin\turnto.exe"
    Delete "$INSTDIR\dictionaries\en_GB.*"
    Delete "$INSTDIR\dictionaries\en_US.*"
    RMDir "$INSTDIR\bin"
    RMDir "$INSTDIR\dictionaries"
    RMDir "$INSTDIR"
    DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd
