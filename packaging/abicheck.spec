# make dist && rpmbuild -bb --define "_sourcedir $PWD/build" packaging/abicheck.spec

# libclang is opened at run time, where rpm cannot see it, and by a name that holds its major version.
%global llvm %(clang -dumpversion 2>/dev/null | cut -d . -f 1 | grep . || echo 0)

Name:           abicheck
Version:        0.1.0
Release:        1%{?dist}
Summary:        ABI layout checker for C and C++ libraries
# rpm insists on this tag, and the project states no licence.
License:        NOASSERTION
Source0:        %{name}-%{version}.tar.gz

BuildRequires:  clang
BuildRequires:  clang-devel
BuildRequires:  diffutils
BuildRequires:  elfutils-devel
BuildRequires:  findutils
BuildRequires:  gcc
BuildRequires:  glib2-devel
BuildRequires:  jansson-devel
BuildRequires:  libarchive-devel
BuildRequires:  libdeflate-devel
BuildRequires:  libpkgconf-devel
BuildRequires:  libyaml-devel
BuildRequires:  libzstd-devel
BuildRequires:  make
BuildRequires:  pkgconf

Requires:       (clang-libs >= %{llvm} with clang-libs < %[%{llvm} + 1])
Requires:       glibc-devel
Recommends:     gcc
Recommends:     make
Suggests:       dwarves

%description
It fails when a structure outgrows its fixed pad on any 32- or 64-bit target,
compares a release with a stored baseline, and writes a layout report.

%prep
%autosetup

%build
%{?set_build_flags}
%make_build

%install
# With other flags, make would compile everything again.
%{?set_build_flags}
%make_install PREFIX=%{_prefix}

%files
%{_bindir}/abicheck
%{_datadir}/abicheck/
%{_datadir}/bash-completion/
%{_datadir}/zsh/
%{_mandir}/man1/abicheck.1*
%doc %{_datadir}/doc/abicheck/
