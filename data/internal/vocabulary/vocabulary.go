// Package vocabulary knows the names that people give to labels, ids and rows of totals.
package vocabulary

import (
	"strings"

	"github.com/novikoff/novikoff/internal/base/names"
)

// Each list has a space on both sides of every word.
const (
	labels = " label labels class classes classlabel classname target targets класс метка клас klasse classe clase " +
		"klasa etiqueta étiquette rótulo sınıf 클래스 레이블 라벨 类别 标签 類別 クラス ラベル "
	outcomes = " sentiment polarity outcome output out result response diagnosis species variety category type kind group decision " +
		"survived passed pass purchased approved admitted churn exited default spam quality digit " +
		"вид сорт тип результат диагноз art sorte espèce especie 품종 종 결과 "

	ids = " id ids uid uuid guid idx rowid rowname rownames rownum rownumber unnamed zip zipcode postcode plz phone # № 번호 순번 序号 编号 番号 "
	// serials are ids only if their values hardly repeat.
	serials = " index row no nr num number nummer numero número numéro n° nº serial sn sno srno slno seq key code record " +
		"obs observation case sample subject patient participant respondent instance item " +
		"student customer client user person employee member specimen номер индекс код "
	wordsInID = " acid lipid liquid fluid solid grid humid paid unpaid valid invalid hybrid mid bid kid rapid covid "

	measures = " age year years month day days hour hours minutes seconds time size area length width height weight mass " +
		"volume distance speed temperature temp price cost income salary amount score points count dose level value " +
		"feature f x возраст год часы площадь цена рост вес alter jahr edad 나이 "
	attributes = " sex gender city country region state site пол geschlecht sexe sexo 성별 "
	events     = " day created updated joined born dob start end at on "
	dates      = " date datetime timestamp datum fecha дата 날짜 日期 "

	totals = " total totals subtotal sum sums summe gesamt gesamtergebnis totale totaal " +
		"suma somme итого итог всего сумма 합계 총계 合计 总计 合計 "
	summaries = " mean means average averages avg median min max minimum maximum std sd stdev stddev variance count " +
		"mittelwert durchschnitt moyenne promedio среднее 평균 平均 "
)

func has(list, word string) bool { return word != "" && strings.Contains(list, " "+word+" ") }

func hasWhole(list, name string) bool { return has(list, strings.Join(names.Words(name), "")) }

func hasFirst(list, name string) bool {
	words := names.Words(name)
	return len(words) > 0 && has(list, words[0])
}

func hasLast(list, name string) bool {
	words := names.Words(name)
	return len(words) > 0 && has(list, words[len(words)-1])
}

// IsLabel reports whether a column's name says outright that it is the label.
func IsLabel(name string) bool { return hasWhole(labels, name) }

// SuggestsLabel reports whether a column's name is often that of a label.
func SuggestsLabel(name string) bool {
	return hasWhole(" y ", name) || hasLast(labels, name) || hasLast(outcomes, name) || hasFirst(labels, name)
}

// IsID reports whether a column's name says outright that it holds ids.
func IsID(name string) bool {
	name = strings.ReplaceAll(name, ":", " ")
	return hasWhole(ids, name) || hasLast(ids, name) && !strings.HasSuffix(name, " #") ||
		hasFirst(" id unnamed ", name) || strings.HasPrefix(name, "...")
}

// SuggestsID reports whether a column's name is often that of an id.
func SuggestsID(name string) bool {
	words := names.Words(name)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	if last == "index" && len(words) > 1 {
		return has(serials, words[0]) // a row index, but not a price index
	}
	return hasWhole(serials, name) || has(serials, last) || strings.HasSuffix(name, "#") || strings.HasPrefix(name, "№") ||
		strings.HasSuffix(last, "id") && !strings.HasSuffix(last, "oid") && !has(wordsInID, last)
}

// IsDate reports whether a column's name says that it holds dates.
func IsDate(name string) bool { return hasLast(dates, name) || hasFirst(dates, name) }

// SuggestsDate reports whether a column's name is often that of a date.
func SuggestsDate(name string) bool { return hasLast(events, name) }

// IsMeasure reports whether a column's name is that of a quantity, or is numbered as features are.
func IsMeasure(name string) bool {
	stem := strings.TrimRight(name, "0123456789_. ")
	return (len(name) > 1 || name == "x") && (hasLast(measures, stem) || hasFirst(measures, stem))
}

// IsAttribute reports whether a column's name is more often a feature's than a label's, though it holds text.
func IsAttribute(name string) bool { return hasLast(attributes, name) }

// IsTotal reports whether a cell is a caption such as "Total", "Grand total:" or "setosa Total".
func IsTotal(text string) bool { return isCaption(totals, text) }

// IsSummary reports whether a cell is the caption of a total, a mean or the like.
func IsSummary(text string) bool { return isCaption(totals+summaries, text) }

func isCaption(list, text string) bool {
	if len(text) < 2 || len(text) > 60 {
		return false
	}
	text = strings.ToLower(strings.TrimRight(text, ":. "))
	first, _, several := strings.Cut(text, " ")
	return has(list, first) || several && has(list, text[strings.LastIndexByte(text, ' ')+1:])
}
