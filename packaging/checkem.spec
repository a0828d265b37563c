# scripts/release defines "version", "tree", which is the staged tree, and "day".

# The programs are built and stripped already.
%global debug_package %{nil}
%global __os_install_post %{nil}
%global _build_id_links none
# The bundled libraries are ours alone: nobody may rely on them, and nobody has to supply them.
%global __provides_exclude_from ^/usr/libexec/checkem/bundled/
%global __requires_exclude ^lib(swift|Foundation|_Foundation|dispatch|BlocksRuntime|ZXing|sodium|tomlplusplus)

Name:           checkem
Version:        %{version}
Release:        1
Summary:        Two-factor authenticator that cheers for great numbers
License:        MIT AND Apache-2.0 AND ISC
Group:          Applications/System
Recommends:     curl
Recommends:     librsvg2
Recommends:     sound-theme-freedesktop
Provides:       bundled(libsodium)
Provides:       bundled(swift-lang-runtime)
Provides:       bundled(tomlplusplus)
Provides:       bundled(zxing-cpp)

%description
Check 'em shows the one-time codes of accounts that it keeps in the desktop's
keyring. Its user service raises a popup the moment a code is a "GET": a great
number, such as 555555, 123456 or 314159.

%prep

%build

%install
cd %{buildroot}
PREFIX=/usr DESTDIR=. PROGRAMS='%{tree}/programs' '%{tree}/scripts/install' add core window
mv usr/share/zsh/vendor-completions usr/share/zsh/site-functions
gzip -9 --no-name usr/share/man/*/*
# rpm reads what a library needs only if the library may be run.
chmod 755 usr/libexec/checkem/bundled/*
{
    find usr -type d -path '*/checkem*' -printf '%%%%dir /%%p\n'
    find usr -type f -path '*/licenses/*' -printf '%%%%license /%%p\n' -o -name '*.mo' -o -type f -printf '/%%p\n'
    find usr -name '*.mo' | sed -E 's|.*/locale/([^/]+)/.*|%%lang(\1) /&|'
} >%{_builddir}/files

%files -f %{_builddir}/files

%changelog
* %{day} %{packager} - %{version}-1
- See CHANGELOG.md.
