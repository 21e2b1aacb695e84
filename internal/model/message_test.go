package model

import (
	"encoding/json"
	"testing"
)

func TestMessageIsTranslatedAfterBeingStored(t *testing.T) {
	stored, err := json.Marshal(Msg("line {1}: {2}", 4, Msg("{1} cells, expected {2}", 5, 6)))
	if err != nil {
		t.Fatal(err)
	}
	var message Message
	if err := json.Unmarshal(stored, &message); err != nil {
		t.Fatal(err)
	}
	if got, want := message.Error(), "line 4: 5 cells, expected 6"; got != want {
		t.Errorf("English = %q, want %q", got, want)
	}
	korean := map[string]string{"line {1}: {2}": "{1}행: {2}", "{1} cells, expected {2}": "{2}칸이어야 하는데 {1}칸"}
	if got, want := message.Translate(korean), "4행: 6칸이어야 하는데 5칸"; got != want {
		t.Errorf("Korean = %q, want %q", got, want)
	}
}

func TestArgumentsStayText(t *testing.T) {
	got := Msg("{1} and {2}", "{2}\x00\xff", "b").Error()
	if want := "{2}\uFFFD\uFFFD and b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLocalizedFallsBack(t *testing.T) {
	for want, text := range map[string]Localized{
		"한국어":     {"ko": "한국어", "en": "English"},
		"English": {"ko": "", "en": "English", "de": "Deutsch"},
		"Deutsch": {"sv": "svenska", "de": "Deutsch"},
		"":        nil,
	} {
		if got := text.In("ko"); got != want {
			t.Errorf("%v in Korean = %q, want %q", text, got, want)
		}
	}
}
