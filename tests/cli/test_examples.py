import re
import unittest

from program import EXAMPLES, ProgramTest, json_lines


class Examples(ProgramTest):
    def test_each_has_the_verdict_that_it_claims_and_no_warning(self) -> None:
        paths = [path for path in EXAMPLES.iterdir() if path.suffix in (".toml", ".txt", ".dot")]
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                claim = re.search(r"expect: (\w+)", path.read_text())
                verdict = claim[1] if claim else "proven"
                [report] = json_lines(self.output("check", path, "--json", status=int(verdict != "proven")))
                self.assertEqual(report["verdict"], verdict)
                self.assertNotIn("warning", [diagnostic["severity"] for diagnostic in report["diagnostics"]])

    def test_each_advice_in_the_softlock_mends_it(self) -> None:
        sheet = (EXAMPLES / "softlock.toml").read_text()
        for mended in ("#%$.=..%..=.....+", "#.$.+..%..=..%..+", "#.$.=.%%..=..%..+"):
            with self.subTest(mended):
                self.lintel("check", "-", "--strict", stdin=sheet.replace("#.$.=..%..=..%..+", mended))


if __name__ == "__main__":
    unittest.main()
