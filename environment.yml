# The conda route. In this folder: conda env create -f environment.yml
name: mslib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - jupyterlab>=4.4,<5
  - ipywidgets>=8.1,<9
  - matplotlib>=3.9
  - nbval>=0.11
  - pip
  - pip:
      - unicorn>=2.1.4,<2.2
      # Keystone has wheels for x86-64 only. Elsewhere LLVM answers the same calls.
      - keystone-engine==0.9.2; platform_machine == "x86_64" or platform_machine == "AMD64"
      - -e .[test]
