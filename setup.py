"""Hands the facts in settings.ini to setuptools; the rest is in pyproject.toml."""

from configparser import ConfigParser

from setuptools import find_packages, setup

config = ConfigParser()
config.read("settings.ini", encoding="utf-8")
settings = config["DEFAULT"]
EXTRA = "_requirements"

setup(
    version=settings["version"],
    packages=find_packages(include=["ecomdemand*"]),
    install_requires=settings["requirements"].split(),
    extras_require={key.removesuffix(EXTRA): settings[key].split() for key in settings if key.endswith(EXTRA)},
    entry_points={"console_scripts": settings["console_scripts"].split()},
)
