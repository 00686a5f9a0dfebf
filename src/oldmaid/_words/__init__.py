"""Every sentence about a game, in any language. Nothing here changes one.

A `Translator` holds a language and a reader. Each sentence is a function that takes one, so that
``str()`` can call it with English, and the narrator with another language.
"""
