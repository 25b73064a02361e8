#import "panels.typ": chapter
#import "parts.typ": *
#show: paper.with(flipped: true)

#for each in data.chapters { chapter(each, data.title, 4) }
